//! Sounds made from sines and noise. They are heard only with the `sound` feature.

use std::f32::consts::TAU;

const SAMPLES_A_SECOND: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Footstep,
    Hoof,
    Bump,
    Roar,
    Fanfare,
}

/// Takes a sound's samples, and plays them.
type Output = Box<dyn FnMut(Vec<f32>)>;

pub struct Speaker {
    pub is_on: bool,
    pub output: Option<Output>,
}

impl Speaker {
    #[cfg(feature = "sound")]
    pub fn open() -> Self {
        let sink = rodio::DeviceSinkBuilder::open_default_sink()
            .inspect_err(|error| eprintln!("There will be no sound: {error}"));
        let output = sink.ok().map(|mut sink| -> Output {
            let rate = const { std::num::NonZero::new(SAMPLES_A_SECOND).unwrap() };
            sink.log_on_drop(false);
            Box::new(move |samples| {
                sink.mixer().add(rodio::buffer::SamplesBuffer::new(
                    std::num::NonZero::<u16>::MIN,
                    rate,
                    samples,
                ))
            })
        });
        Self { is_on: true, output }
    }

    #[cfg(not(feature = "sound"))]
    pub fn open() -> Self {
        Self { is_on: true, output: None }
    }

    pub fn play(&mut self, sound: Sound) {
        if let Some(output) = self.output.as_mut().filter(|_| self.is_on) {
            output(sound.samples());
        }
    }

    pub fn state(&self) -> &'static str {
        match self.output {
            Some(_) if self.is_on => "sound is on",
            Some(_) => "sound is off",
            None if cfg!(feature = "sound") => "no sound device",
            None => "needs --features sound",
        }
    }
}

impl Sound {
    pub fn samples(self) -> Vec<f32> {
        match self {
            Self::Footstep => note(0.07, [320.0, 180.0], 0.5).collect(),
            Self::Hoof => note(0.16, [110.0, 55.0], 0.2).collect(),
            Self::Bump => note(0.1, [150.0, 140.0], 0.0).collect(),
            Self::Roar => note(0.9, [130.0, 45.0], 0.45).collect(),
            Self::Fanfare => {
                let tune = [(0.12, 523.3), (0.12, 659.3), (0.12, 784.0), (0.5, 1046.5)];
                tune.into_iter().flat_map(|(seconds, hertz)| note(seconds, [hertz; 2], 0.0)).collect()
            }
        }
    }
}

/// A tone that slides between two pitches and dies away, with a share of noise.
fn note(seconds: f32, [first_hertz, last_hertz]: [f32; 2], noise: f32) -> impl Iterator<Item = f32> {
    let (count, mut rng, mut hiss) =
        ((seconds * SAMPLES_A_SECOND as f32) as u32, fastrand::Rng::with_seed(1), 0.0);
    (0..count).map(move |sample| {
        let share = sample as f32 / count as f32;
        let phase = TAU * seconds * share * (first_hertz + (last_hertz - first_hertz) * share / 2.0);
        let tone = 0.6 * phase.sin() + 0.25 * (2.0 * phase).sin() + 0.15 * (3.0 * phase).sin();
        hiss += (2.0 * rng.f32() - 1.0 - hiss) * 0.3;
        // The first 4 ms rise, or it would click.
        0.45 * (share * seconds / 0.004).min(1.0)
            * (1.0 - share).powi(2)
            * (tone * (1.0 - noise) + hiss * noise)
    })
}
