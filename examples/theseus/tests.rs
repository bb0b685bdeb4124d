use std::cell::RefCell;
use std::rc::Rc;

use quadscroll::app::{Game, Input, KeyCode, KeyCode::*};
use quadscroll::glam::IVec2;
use quadscroll::map::Side;
use quadscroll::{Camera, Simulation, View, World};

use crate::controls::{Order, TABLE, orders};
use crate::game::Theseus;
use crate::maze::{Maze, Outcome, State};
use crate::scene::place;
use crate::sound::{Sound, Speaker};

/// The game as the window runs it, with what it has played to be heard.
struct Table {
    game: Theseus,
    world: World,
    view: View,
    heard: Rc<RefCell<Vec<Vec<f32>>>>,
}

impl Table {
    fn new() -> Self {
        let heard = Rc::new(RefCell::new(Vec::new()));
        let ear = Rc::clone(&heard);
        let speaker =
            Speaker { is_on: true, output: Some(Box::new(move |samples| ear.borrow_mut().push(samples))) };
        let (game, world) = Theseus::new(speaker).unwrap();
        Self { view: View::new(Camera::new(world.map().start, (1280, 720).into())), game, world, heard }
    }

    /// Presses a key, and lets the actors come to rest.
    fn press(&mut self, key: KeyCode) {
        let (mut input, mut simulation) =
            (Input { pressed: vec![key], ..Input::default() }, Simulation::default());
        for _ in 0..100 {
            self.game.tick(&mut self.world, &mut self.view, &std::mem::take(&mut input));
            simulation.tick(&mut self.world);
        }
    }

    fn assert_actors_stand_on_their_tiles(&self, slack: f32) {
        let State { theseus, minotaur } = self.game.state();
        for (actor, tile) in self.game.actors.into_iter().zip([theseus, minotaur]) {
            assert!(self.world.get(actor).unwrap().position.to(place(tile)).length() < slack);
        }
    }
}

#[test]
fn every_level_can_be_won_and_each_takes_longer_than_the_last() {
    let pars: Vec<_> =
        Maze::all().iter().map(|maze| maze.solve(maze.start()).expect("it can be won").len()).collect();
    assert!(pars.len() >= 15 && pars.is_sorted_by(|a, b| a < b), "{pars:?}");
    for maze in Maze::all() {
        let edges = maze.tiles().points().flat_map(|tile| Side::ALL.map(|side| (tile, side)));
        let gaps = edges
            .filter(|&(tile, side)| !maze.tiles().contains(tile + side.step()) && !maze.has_wall(tile, side));
        assert_eq!(gaps.collect::<Vec<_>>(), [maze.exit()]);
    }
}

#[test]
fn the_minotaur_tries_x_then_y_and_never_steps_away_or_through_a_wall() {
    for maze in Maze::all() {
        for (theseus, minotaur) in
            maze.tiles().points().flat_map(|a| maze.tiles().points().map(move |b| (a, b)))
        {
            let Some([_, first, _]) = maze.turn(State { theseus, minotaur }, None) else { continue };
            let toward = (theseus - minotaur).signum();
            let is_open = |way: IVec2| {
                Side::ALL.into_iter().any(|side| side.step() == way && !maze.has_wall(minotaur, side))
            };
            let expected = [toward.with_y(0), toward.with_x(0)].into_iter().find(|&way| is_open(way));
            assert_eq!(first.minotaur - minotaur, expected.unwrap_or_default());
        }
    }
}

#[test]
fn a_level_is_won_by_keys_in_a_turned_view_and_leads_to_the_next() {
    let mut table = Table::new();
    [Digit2, Digit2, KeyE].into_iter().for_each(|key| table.press(key));
    for step in table.game.maze().solve(table.game.state()).unwrap() {
        assert_eq!(table.game.outcome(), None);
        // After a quarter turn clockwise, the map's +x runs down-left.
        table.press(step.map_or(Space, |side| [ArrowDown, KeyA, Numpad8, KeyM][side as usize]));
        table.assert_actors_stand_on_their_tiles(0.02);
    }
    assert_eq!((table.game.outcome(), table.game.records[2]), (Some(Outcome::Escaped), Some(table.game.par)));
    assert_eq!(table.heard.borrow().last(), Some(&Sound::Fanfare.samples()));
    table.press(Space);
    assert_eq!((table.game.level, table.game.outcome()), (3, None));
}

#[test]
fn running_straight_for_the_exit_loses_and_can_be_undone() {
    let mut table = Table::new();
    let (maze, start) = (&Maze::all()[0], table.game.state());
    // The way that would do if the Minotaur were walled in far away.
    for step in maze.solve(State { minotaur: IVec2::splat(-1000), ..start }).unwrap() {
        table.press(step.map_or(Space, |side| [ArrowRight, ArrowDown, ArrowLeft, ArrowUp][side as usize]));
    }
    assert_eq!((table.game.outcome(), table.game.records[0]), (Some(Outcome::Caught), None));
    assert!(table.heard.borrow().contains(&Sound::Roar.samples()));
    table.assert_actors_stand_on_their_tiles(0.3);

    table.press(KeyU);
    assert_eq!(table.game.outcome(), None);
    [KeyR, KeyS].into_iter().for_each(|key| table.press(key));
    assert_eq!(table.game.history, [start]);
    table.assert_actors_stand_on_their_tiles(0.02);
    table.heard.borrow_mut().clear();
    table.press(KeyU);
    assert!(table.heard.borrow().is_empty());
}

#[test]
fn paired_arrows_step_only_together_and_no_key_is_bound_twice() {
    let input = |held: &[KeyCode], pressed: &[KeyCode]| Input {
        held: held.into(),
        pressed: pressed.into(),
        ..Input::default()
    };
    assert_eq!(orders(&input(&[ArrowUp], &[ArrowUp]), true), []);
    assert_eq!(orders(&input(&[ArrowUp, ArrowRight], &[ArrowRight]), true), [Order::Step(IVec2::NEG_Y)]);
    assert_eq!(orders(&input(&[], &[ArrowDown, ArrowRight]), true), [Order::Step(IVec2::X)]);
    assert_eq!(orders(&input(&[ArrowUp, ArrowRight], &[]), true), []);
    let keys: Vec<_> = TABLE.iter().flat_map(|row| row.1).collect();
    assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
}

#[test]
fn sounds_are_audible_and_start_and_end_in_silence() {
    for sound in [Sound::Footstep, Sound::Hoof, Sound::Bump, Sound::Roar, Sound::Fanfare] {
        let samples = sound.samples();
        let loudest = samples.iter().fold(0.0f32, |most, sample| most.max(sample.abs()));
        assert!(
            (0.1..=1.0).contains(&loudest) && samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-3,
            "{sound:?}"
        );
    }
}
