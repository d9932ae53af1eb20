//! Millions of moves on large maps, with the default tuning, through every interface.
//!
//! The property tests shrink the tuning, so that a tiny input reaches every path. But the width of
//! an integer and the size of a hash do not shrink. Only a long run can overflow those, or show
//! that memory keeps growing.

#[path = "../heap/mod.rs"]
mod heap;
#[path = "../reference/mod.rs"]
mod reference;
mod scene;

use reference::agree::Trickle;
use scene::{Dice, Pushes, STRETCH, Scene, State, Walk, Walls};
use warehouse_woes::tuning::{Counters, Event};
use warehouse_woes::{Input, Move, Moves, Options, Part, Position, Simulation, Warehouse, solve};

/// The table of each part takes up to half of this.
const MOST_HEAP: isize = 8 << 20;

#[derive(Clone, Copy, Debug)]
enum Interface {
    Advance,
    Apply,
    Extend,
    /// A simulation that is asked for a whole stretch, on a reader that gives a step at a time.
    Trickle,
}

/// How many moves an interface is given at a time.
#[derive(Clone, Copy, Debug)]
enum Step {
    Fixed(usize),
    Random,
}

const INTERFACES: [Interface; 4] =
    [Interface::Advance, Interface::Apply, Interface::Extend, Interface::Trickle];
const STEPS: [Step; 6] =
    [Step::Fixed(1), Step::Fixed(2), Step::Fixed(3), Step::Fixed(5), Step::Fixed(64), Step::Random];

#[test]
fn on_open_floor() {
    check_every_scene(Walls::None);
}

#[test]
fn among_scattered_walls() {
    check_every_scene(Walls::Scattered);
}

#[test]
fn in_a_maze() {
    check_every_scene(Walls::Maze);
}

#[test]
fn in_a_corner_with_errands() {
    let scene = Scene::errands(&mut Dice::new(15));
    let text = scene.map.text(&scene.moves);
    assert!(check_solve(&scene, &text).count(Event::StayedInACorner) > 1000);
    for interface in INTERFACES {
        check_one_way(&scene, &text, interface, Step::Random, &format!("{interface:?}"));
    }
}

/// To take each of the nine scenes in all 24 ways would last too long. So the ways are dealt out
/// among the scenes, starting from another scene for each kind of walls.
fn check_every_scene(walls: Walls) {
    let walks = [Walk::Random, Walk::Leaning, Walk::ShortRuns];
    let scenes = [Pushes::None, Pushes::Rare, Pushes::Many].map(|it| walks.map(|walk| (it, walk)));
    let scenes = scenes.as_flattened();
    let ways = INTERFACES.map(|interface| STEPS.map(|step| (interface, step)));
    let mut dice = Dice::new(walls as u64);
    // The heap is measured for one thread, so all work must stay on that thread.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();

    for (number, &(pushes, walk)) in scenes.iter().enumerate() {
        let scene = Scene::new(walls, pushes, walk, &mut dice);
        let text = scene.map.text(&scene.moves);
        check_the_pushes(&scene, pushes);
        check_solve(&scene, &text);

        let first_way = (number + 4 * walls as usize) % scenes.len();
        for &(interface, step) in ways.as_flattened()[first_way..].iter().step_by(scenes.len()) {
            let name = format!("{pushes:?} pushes, {walk:?} walk, {interface:?}, {step:?}");
            let run = || check_one_way(&scene, &text, interface, step, &name);
            let peak = pool.install(|| heap::peak_of(run));
            assert!(peak < MOST_HEAP, "{name}: {peak} bytes");
        }
    }
}

/// Checks that a scene has as many pushes as it is meant to have. The ranges overlap, since the
/// count also depends on how far the robot gets.
fn check_the_pushes(scene: &Scene, pushes: Pushes) {
    let meant = match pushes {
        Pushes::None => 0..1,
        Pushes::Rare => 1..25_000,
        Pushes::Many => 500..u64::MAX,
    };
    let counts = scene.states.each_ref().map(|states| states.last().unwrap().pushes);
    assert!(counts.iter().all(|count| meant.contains(count)), "{pushes:?}: {counts:?}");
}

/// `solve` never stops to look, so it takes paths that keep neither the sum nor the robot. This
/// returns the counts of the paths that it took.
fn check_solve(scene: &Scene, text: &[u8]) -> &'static Counters {
    let counters = Box::leak(Box::default());
    let mut options = Options::default();
    options.tuning.counters = Some(counters);
    let solution = solve(Input::from_bytes(text), &options).unwrap();
    let sums = scene.states.each_ref().map(|states| states.last().map(|state| state.sum));
    assert_eq!([solution.part1, solution.part2], sums);
    counters
}

fn check_one_way(scene: &Scene, text: &[u8], interface: Interface, step: Step, name: &str) {
    let mut dice = Dice::new(15);
    match interface {
        Interface::Advance => watch_a_simulation(scene, Input::from_bytes(text), name, |it| {
            for moves in step.cut(&scene.moves[..STRETCH], &mut dice) {
                it.advance(moves.len() as u64).unwrap();
            }
        }),
        Interface::Trickle => {
            let input = Input::from_reader(Trickle { bytes: text, most: || step.len(&mut dice) });
            watch_a_simulation(scene, input, name, |it| _ = it.advance(STRETCH as u64).unwrap());
        }
        Interface::Apply => watch_warehouses(scene, name, |warehouse, stretch| {
            let mut rest = Moves::parse(stretch).unwrap();
            for moves in step.cut(stretch, &mut dice) {
                let (first, later) = rest.split_at(moves.len());
                warehouse.apply(first);
                rest = later;
            }
        }),
        Interface::Extend => watch_warehouses(scene, name, |warehouse, stretch| {
            for moves in step.cut(stretch, &mut dice) {
                warehouse.extend(moves.iter().map(|&it| Move::try_from(char::from(it)).unwrap()));
            }
        }),
    }
}

/// Compares both parts with the reference, each time that `take_a_stretch` has been called.
fn watch_a_simulation(
    scene: &Scene,
    input: Input<'_>,
    name: &str,
    mut take_a_stretch: impl FnMut(&mut Simulation<'_>),
) {
    let mut options = Options::default();
    options.track_robot = true;
    let mut simulation = Simulation::new(input, &options).unwrap();
    for number in 0..scene.moves.len() / STRETCH {
        take_a_stretch(&mut simulation);
        for (part, states) in [Part::One, Part::Two].into_iter().zip(&scene.states) {
            let Position { row, column } = simulation.robot(part).unwrap();
            let pushes = simulation.pushes(part).unwrap();
            let found = State { robot: (row, column), pushes, sum: simulation.sum(part).unwrap() };
            assert_eq!(found, states[number], "{name}: part {part:?}, stretch {number}");
        }
    }
}

/// Compares a narrow and a wide warehouse with the reference, each time that they `take` a stretch.
fn watch_warehouses(scene: &Scene, name: &str, mut take: impl FnMut(&mut Warehouse, &[u8])) {
    let narrow: Warehouse = scene.map.to_string().parse().unwrap();
    let wide = narrow.widened().unwrap();
    for (mut warehouse, states) in [narrow, wide].into_iter().zip(&scene.states) {
        for (number, stretch) in scene.moves.chunks(STRETCH).enumerate() {
            take(&mut warehouse, stretch);
            let Position { row, column } = warehouse.robot();
            let pushes = warehouse.pushes();
            let found = State { robot: (row, column), pushes, sum: warehouse.gps_sum() };
            assert_eq!(found, states[number], "{name}: {warehouse:?}, stretch {number}");
        }
    }
}

impl Step {
    /// The length of the next step. Most random steps are short, and a few have thousands of moves.
    fn len(self, dice: &mut Dice) -> usize {
        match self {
            Self::Fixed(len) => len,
            Self::Random => {
                let longest = 1 << dice.below(13);
                1 + dice.below(longest)
            }
        }
    }

    /// Cuts a stretch into steps.
    fn cut<'a>(self, mut moves: &'a [u8], dice: &mut Dice) -> impl Iterator<Item = &'a [u8]> {
        let next_step = move || moves.split_off(..self.len(dice).min(moves.len()));
        std::iter::from_fn(next_step).take_while(|step| !step.is_empty())
    }
}
