//! Typed attributes of an XML element, with errors that give the line.

use std::str::FromStr;

use roxmltree::Node;

use crate::map::tiled::Result;

#[derive(Clone, Copy)]
pub struct Element<'xml>(pub Node<'xml, 'xml>);

impl<'xml> Element<'xml> {
    pub fn tag(self) -> &'xml str {
        self.0.tag_name().name()
    }

    pub fn text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.all(tag).next()
    }

    pub fn optional<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let parse =
            |text: &str| text.parse().map_err(|_| self.fault(&format!("cannot have {name}=\"{text:.40}\"")));
        self.0.attribute(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| self.fault(&format!("has no `{name}`")))
    }

    pub fn or_default<T: FromStr + Default>(self, name: &str) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>> {
        Ok(self.optional::<u8>(name)?.map(|flag| flag != 0))
    }

    pub fn fault(self, cause: &str) -> String {
        let line = self.0.document().text_pos_at(self.0.range().start).row;
        format!("<{}> on line {line} {cause}", self.tag())
    }
}
