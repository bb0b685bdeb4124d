//! A game in progress: orders in, and the actors' walks out.

use std::collections::VecDeque;

use quadscroll::app::{Game, Input, KeyNames, egui};
use quadscroll::glam::DVec2;
use quadscroll::iso::{Facing, Rotation};
use quadscroll::map::Side;
use quadscroll::view::Sky;
use quadscroll::{MapPos, Object, ObjectId, Report, View, World};

use crate::controls::{self, Order};
use crate::maze::{Maze, Move, Outcome, State};
use crate::scene::{self, Props};
use crate::sound::{Sound, Speaker};

/// How long one step takes to show. It is quicker while others wait behind it.
const STEP_TICKS: f64 = 13.0;
const HOUR: f32 = 18.2;

pub struct Theseus {
    pub mazes: Vec<Maze>,
    pub level: usize,
    /// The fewest turns that this level can be won in.
    pub par: usize,
    /// The state before each turn, and then the present one.
    pub history: Vec<State>,
    /// For each level, the fewest turns that it has been won in.
    pub records: Vec<Option<usize>>,
    pub pairs_arrows: bool,
    pub shows_help: bool,
    pub speaker: Speaker,
    pub names: KeyNames,
    pub rotation: Rotation,
    pub actors: [ObjectId; 2],
    props: Props,
    /// The state last shown whole, and those that are yet to be walked to.
    shown: VecDeque<State>,
    /// How far the walk to the next has come, from 0 to 1.
    progress: f64,
}

impl Theseus {
    pub fn new(speaker: Speaker) -> Result<(Self, World), Box<dyn std::error::Error>> {
        let (mazes, props) = (Maze::all(), Props::load()?);
        let (mut world, actors) = props.stage(&mazes[0]);
        let mut game = Self {
            level: 0,
            par: 0,
            history: Vec::new(),
            records: vec![None; mazes.len()],
            pairs_arrows: false,
            shows_help: true,
            names: KeyNames::default(),
            rotation: Rotation::default(),
            shown: VecDeque::new(),
            progress: 0.0,
            mazes,
            speaker,
            actors,
            props,
        };
        game.begin(&mut world);
        Ok((game, world))
    }

    pub fn maze(&self) -> &Maze {
        &self.mazes[self.level]
    }

    pub fn state(&self) -> State {
        self.history[self.history.len() - 1]
    }

    /// How the level has ended, once that has been seen.
    pub fn outcome(&self) -> Option<Outcome> {
        self.maze().outcome(self.shown[0])
    }

    fn obey(&mut self, order: Order, world: &mut World, view: &mut View) {
        let rotation = self.rotation;
        match order {
            Order::Pass if self.outcome() == Some(Outcome::Escaped) => {
                self.obey(Order::Level(1), world, view)
            }
            Order::Pass => self.take_turn(None),
            Order::Step(way) | Order::Arrow(way) => {
                let way = rotation.inverse().turn(way.as_vec2()).as_ivec2();
                self.take_turn(Side::ALL.into_iter().find(|side| side.step() == way));
            }
            Order::Undo if self.history.len() > 1 => {
                self.history.pop();
                self.show_at_once(world);
            }
            Order::Undo => self.speaker.play(Sound::Bump),
            Order::Restart => self.begin(world),
            Order::Level(by) => {
                self.level = (self.level as isize + by).rem_euclid(self.mazes.len() as isize) as usize;
                (*world, self.actors) = self.props.stage(self.maze());
                view.complete = true;
                self.begin(world);
            }
            Order::Rotate(turns) => self.rotation = Rotation::new(rotation.quarter_turns() + turns),
            Order::ToggleAxes => self.pairs_arrows ^= true,
            Order::ToggleSound => self.speaker.is_on ^= true,
            Order::ToggleHelp => self.shows_help ^= true,
        }
    }

    fn begin(&mut self, world: &mut World) {
        self.history = vec![self.maze().start()];
        self.par = self.maze().solve(self.state()).map_or(0, |moves| moves.len());
        self.show_at_once(world);
    }

    fn take_turn(&mut self, step: Move) {
        let Some(states) = self.maze().turn(self.state(), step) else {
            return self.speaker.play(Sound::Bump);
        };
        self.history.push(states[2]);
        for state in states {
            if self.shown.back() != Some(&state) {
                self.shown.push_back(state);
            }
        }
        if self.maze().outcome(self.state()) == Some(Outcome::Escaped) {
            let (record, turns) = (&mut self.records[self.level], self.history.len() - 1);
            *record = Some(record.map_or(turns, |best| best.min(turns)));
        }
    }

    fn show_at_once(&mut self, world: &mut World) {
        let State { theseus, minotaur } = self.state();
        (self.shown, self.progress) = ([self.state()].into(), 0.0);
        world.set_report_delay(0.06);
        for (actor, [tile, other]) in self.actors.into_iter().zip([[theseus, minotaur], [minotaur, theseus]])
        {
            let (position, facing) = (scene::place(tile), Facing::toward((other - tile).as_vec2()));
            let kind = world.get(actor).expect("actors are never removed").kind;
            world.release(actor);
            world
                .set(actor, Object { facing, ..Object::new(kind, position) })
                .expect("the maze is on the map");
        }
    }

    /// Tells the world where the actors are by now. It turns them, and moves their legs.
    fn walk(&mut self, world: &mut World) {
        if self.shown.len() > 1 {
            self.progress += (1 + self.shown.len() / 5) as f64 / STEP_TICKS;
        }
        if self.progress >= 1.0 {
            let last = self.shown.pop_front();
            self.progress = 0.0;
            self.speaker.play(match self.outcome() {
                Some(Outcome::Escaped) => Sound::Fanfare,
                Some(Outcome::Caught) => Sound::Roar,
                None if last.is_some_and(|last| last.theseus == self.shown[0].theseus) => Sound::Hoof,
                None => Sound::Footstep,
            });
        }
        let [from, to] = [0, 1].map(|index| self.shown.get(index).unwrap_or(&self.shown[0]));
        let (mut theseus, mut minotaur) =
            ([from.theseus, to.theseus].map(scene::place), [from.minotaur, to.minotaur].map(scene::place));
        // At the catch they stand side by side, so that both show.
        for (index, _) in
            [from, to].into_iter().enumerate().filter(|(_, state)| state.theseus == state.minotaur)
        {
            (theseus[index].0.x, minotaur[index].0.y) =
                (theseus[index].0.x + 0.25, minotaur[index].0.y + 0.25);
        }
        for (actor, [from, to]) in self.actors.into_iter().zip([theseus, minotaur]) {
            let report = Report {
                time: world.seconds(1.0),
                position: MapPos(from.0.lerp(to.0, self.progress)),
                z: 0.0,
            };
            world.report(actor, report).expect("the maze is on the map");
        }
    }
}

impl Game for Theseus {
    fn tick(&mut self, world: &mut World, view: &mut View, input: &Input) {
        for order in controls::orders(input, self.pairs_arrows) {
            self.obey(order, world, view);
        }
        self.walk(world);
        self.names.clone_from(&input.names);

        // The largest half step of zoom at which the maze and its way out fit.
        let span = DVec2::new(32.0, 16.0) * f64::from(self.maze().tiles().size().element_sum() + 4);
        let fitting = (view.camera.size.as_dvec2() / span).min_element();
        let half_steps = (2.0 * fitting.min(2.5 * input.display_scale)).floor();
        view.camera.zoom = if fitting < 1.0 { fitting } else { half_steps / 2.0 };
        view.camera.rotation = self.rotation;
        view.camera.look_at(world.map().start, 0.5);
        (view.sky, view.outlined) = (Some(Sky::at(HOUR)), Some(self.actors[0]));
    }

    fn followed(&self, _: &View) -> Option<ObjectId> {
        None
    }

    fn interface(&mut self, ui: &mut egui::Ui) {
        crate::panel::show(ui.ctx(), self);
    }
}
