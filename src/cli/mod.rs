//! The command line. `docs/commands.md` is its manual.

mod bench;
mod edit;
mod flags;
mod inputs;
mod output;
mod render;
mod shaders;
mod whole_map;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};

use crate::app::{self, WindowOptions};
use crate::play::{Place, Setting};
use flags::{Flags, WrongCall};

/// A GPU renderer for huge, crowded, scrolling isometric worlds
#[derive(Parser)]
#[command(name = "quadscroll", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: MapArgument,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Explore in a window (the default)
    Play(MapArgument),
    /// Draw one frame to a PNG file, with no window
    Render(render::Render),
    /// Make or change a map of your own
    Edit(edit::Edit),
    /// Run the stress benchmark
    Bench(Box<bench::Bench>),
    /// Export or check WGSL
    #[command(subcommand)]
    Shaders(shaders::ShadersCommand),
}

/// What to look at.
#[derive(Args)]
struct MapArgument {
    /// A Tiled map or a .qsmap; without one, the generated world
    map: Option<PathBuf>,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let matches = taking_negatives(Cli::command()).get_matches();
    match run(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Errors here quote their own causes, so the chain would only repeat them.
            eprintln!("error: {error}");
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

/// Makes `--zoom -1` a wrong zoom, and not an unknown flag.
fn taking_negatives(command: clap::Command) -> clap::Command {
    let takes_a_number = |flag: &Arg| {
        !flag.is_positional()
            && flag.get_action().takes_values()
            && flag.get_value_hint() == ValueHint::Unknown
    };
    let command =
        command.mut_args(|flag| if takes_a_number(&flag) { flag.allow_hyphen_values(true) } else { flag });
    command.mut_subcommands(taking_negatives)
}

fn run(Cli { command, play, flags }: Cli) -> Result<()> {
    // With this thread as one of the workers, a frame never waits for another thread to wake.
    rayon::ThreadPoolBuilder::new()
        .num_threads(flags.threads.map_or(0, usize::from))
        .use_current_thread()
        .build_global()?;
    if let (Some(_), Some(map)) = (&command, &play.map) {
        return Err(WrongCall(format!("`{}` must come after the command", map.display())).into());
    }
    if let Some(word) = play.map.as_ref().filter(|word| word.extension().is_none() && !word.exists()) {
        let commands =
            Vec::from_iter(Cli::command().get_subcommands().map(|command| command.get_name().to_owned()));
        let (word, commands) = (word.display(), commands.join(", "));
        return Err(WrongCall(format!(
            "`{word}` is no map file and no command; the commands are {commands}"
        ))
        .into());
    }
    match command.unwrap_or(Command::Play(play)) {
        Command::Play(place) => {
            flags.load_shaders()?;
            let options =
                WindowOptions { shaders: flags.shaders.clone().or_else(checkout_shaders), ..flags.window()? };
            app::play(place.setting(&flags), options, |explorer| Ok(flags.adjust(explorer)?))
        }
        Command::Edit(edit) => edit.run(&flags),
        Command::Render(render) => render.run(&flags),
        Command::Shaders(shaders) => shaders.run(),
        Command::Bench(bench) => bench.run(&flags),
    }
}

/// The checkout's own shaders, when Cargo is running this from it.
fn checkout_shaders() -> Option<PathBuf> {
    let is_ours = std::env::var_os("CARGO_PKG_NAME")? == env!("CARGO_PKG_NAME");
    Some(PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR")?).join("shaders"))
        .filter(|folder| is_ours && folder.is_dir())
}

impl MapArgument {
    fn setting(&self, flags: &Flags) -> Setting {
        Setting {
            place: self.map.clone().map_or(Place::Generated, Place::File),
            seed: flags.seed,
            art: flags.art.clone(),
            creatures: flags.creatures.unwrap_or(0),
            ..Setting::default()
        }
    }
}
