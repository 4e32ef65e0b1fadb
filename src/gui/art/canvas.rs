//! Pixels to paint on.

use slint::{Image, Rgb8Pixel, Rgba8Pixel, SharedPixelBuffer};

/// Each channel from 0 to 255.
#[derive(Clone, Copy)]
pub struct Rgb(pub f32, pub f32, pub f32);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self(red as f32, green as f32, blue as f32)
    }

    /// This colour at 0, `other` at 1.
    pub fn towards(self, other: Self, amount: f32) -> Self {
        Self(
            self.0 + (other.0 - self.0) * amount,
            self.1 + (other.1 - self.1) * amount,
            self.2 + (other.2 - self.2) * amount,
        )
    }
}

pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// Eases from 0 to 1, and stays there outside that range.
pub fn smooth(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// Its pixels have their alpha multiplied in.
pub struct Canvas(SharedPixelBuffer<Rgba8Pixel>);

impl Canvas {
    /// A layout may ask for any size while it settles.
    pub fn new(width: i32, height: i32) -> Self {
        let side = |pixels: i32| pixels.clamp(1, 8192) as u32;
        Self(SharedPixelBuffer::new(side(width), side(height)))
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.width() as usize, self.0.height() as usize)
    }

    pub fn middle(&self) -> (f32, f32) {
        (self.0.width() as f32 / 2.0, self.0.height() as f32 / 2.0)
    }

    /// Covers every pixel with the colour for its column and row.
    pub fn fill(&mut self, colour: impl Fn(usize, usize) -> Rgb) {
        let (width, _) = self.size();
        for (y, row) in self.0.make_mut_slice().chunks_mut(width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let Rgb(red, green, blue) = colour(x, y);
                *pixel = Rgba8Pixel { r: red as u8, g: green as u8, b: blue as u8, a: 255 };
            }
        }
    }

    /// Paints over the square within `reach` of `centre`. `shade` gives the colour and the opacity
    /// at an offset from the centre; an opacity outside 0 to 1 counts as the nearer of the two.
    pub fn paint_around(
        &mut self,
        centre: (f32, f32),
        reach: f32,
        shade: impl Fn(f32, f32) -> (Rgb, f32),
    ) {
        let (width, height) = self.size();
        let span =
            |at: f32, end: usize| (at - reach) as usize..end.min((at + reach + 1.0) as usize);
        let pixels = self.0.make_mut_slice();
        for y in span(centre.1, height) {
            for x in span(centre.0, width) {
                let (colour, opacity) = shade(x as f32 + 0.5 - centre.0, y as f32 + 0.5 - centre.1);
                if opacity > 0.0 {
                    let opacity = opacity.min(1.0);
                    let over = |old: u8, new: f32| {
                        (f32::from(old) * (1.0 - opacity) + new * opacity + 0.5) as u8
                    };
                    let Rgba8Pixel { r, g, b, a } = &mut pixels[y * width + x];
                    (*r, *g, *b) = (over(*r, colour.0), over(*g, colour.1), over(*b, colour.2));
                    *a = over(*a, 255.0);
                }
            }
        }
    }

    /// With no alpha, which is twice as quick to draw.
    pub fn into_opaque(self) -> Image {
        let mut opaque = SharedPixelBuffer::<Rgb8Pixel>::new(self.0.width(), self.0.height());
        opaque
            .make_mut_slice()
            .iter_mut()
            .zip(self.0.as_slice())
            .for_each(|(to, from)| *to = from.rgb());
        Image::from_rgb8(opaque)
    }

    pub fn round_corners(&mut self, radius: f32) {
        let ((width, _), (middle_x, middle_y)) = (self.size(), self.middle());
        let beyond = |at: usize, middle: f32| (at as f32 + 0.5 - middle).abs() - (middle - radius);
        for (index, pixel) in self.0.make_mut_slice().iter_mut().enumerate() {
            let (x, y) = (beyond(index % width, middle_x), beyond(index / width, middle_y));
            if x > 0.0 && y > 0.0 {
                let kept = (radius - length(x, y) + 0.5).clamp(0.0, 1.0);
                for channel in [&mut pixel.r, &mut pixel.g, &mut pixel.b, &mut pixel.a] {
                    *channel = (f32::from(*channel) * kept) as u8;
                }
            }
        }
    }
}

impl From<Canvas> for Image {
    fn from(canvas: Canvas) -> Self {
        Self::from_rgba8_premultiplied(canvas.0)
    }
}
