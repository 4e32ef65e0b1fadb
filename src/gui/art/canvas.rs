//! Pixels to paint on.

use slint::{Image, Rgb8Pixel, Rgba8Pixel, SharedPixelBuffer};

/// A layout may ask for a picture of any size while it settles, so each side is cut to this.
const LONGEST_SIDE: i32 = 8192;

/// A colour, with each channel from 0 to 255.
#[derive(Clone, Copy)]
pub struct Rgb {
    red: f32,
    green: f32,
    blue: f32,
}

impl Rgb {
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    /// Reads `0xRRGGBB`, and ignores any higher byte.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { red: red as f32, green: green as f32, blue: blue as f32 }
    }

    /// Blends two colours: an `amount` of 0 gives this one, and 1 gives `other`.
    pub fn towards(self, other: Self, amount: f32) -> Self {
        Self {
            red: self.red + (other.red - self.red) * amount,
            green: self.green + (other.green - self.green) * amount,
            blue: self.blue + (other.blue - self.blue) * amount,
        }
    }

    /// This colour as paint. An `opacity` outside 0 to 1 counts as the nearer of the two, so a
    /// distance from a shape's edge in pixels, plus a half, gives the shape a smooth edge.
    pub fn with_opacity(self, opacity: f32) -> Paint {
        Paint { colour: self, opacity }
    }
}

/// What is laid over one pixel.
#[derive(Clone, Copy)]
pub struct Paint {
    colour: Rgb,
    opacity: f32,
}

impl Paint {
    pub const NONE: Self = Self { colour: Rgb::WHITE, opacity: 0.0 };

    fn lay_over(self, pixel: &mut Rgba8Pixel) {
        let opacity = self.opacity.min(1.0);
        let blend =
            |old: u8, new: f32| (f32::from(old) * (1.0 - opacity) + new * opacity + 0.5) as u8;
        pixel.r = blend(pixel.r, self.colour.red);
        pixel.g = blend(pixel.g, self.colour.green);
        pixel.b = blend(pixel.b, self.colour.blue);
        pixel.a = blend(pixel.a, 255.0);
    }
}

/// A place on a canvas, in pixels from its top left corner.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: f32,
    pub y: f32,
}

/// The length of the vector (`x`, `y`). It is several times as quick as `f32::hypot`.
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// Rises in an S-curve from 0 to 1 as `amount` goes from 0 to 1. It is 0 below that range, and 1
/// above it.
pub fn smoothstep(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// A picture that is being painted. It starts transparent, and its alpha is premultiplied.
pub struct Canvas {
    pixels: SharedPixelBuffer<Rgba8Pixel>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let side = |pixels: i32| pixels.clamp(1, LONGEST_SIDE) as u32;
        Self { pixels: SharedPixelBuffer::new(side(width), side(height)) }
    }

    pub fn width(&self) -> usize {
        self.pixels.width() as usize
    }

    pub fn height(&self) -> usize {
        self.pixels.height() as usize
    }

    /// The middle, whose coordinates are also half the width and half the height.
    pub fn middle(&self) -> Place {
        Place { x: self.width() as f32 / 2.0, y: self.height() as f32 / 2.0 }
    }

    /// Covers every pixel with the colour that `colour_at` gives for its column and row.
    pub fn fill(&mut self, colour_at: impl Fn(usize, usize) -> Rgb) {
        let width = self.width();
        for (y, row) in self.pixels.make_mut_slice().chunks_mut(width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let Rgb { red, green, blue } = colour_at(x, y);
                *pixel = Rgba8Pixel { r: red as u8, g: green as u8, b: blue as u8, a: 255 };
            }
        }
    }

    /// Paints over the square within `reach` of `centre`. `paint_at` is given each pixel's offset
    /// from the centre, to the right and down.
    pub fn paint_around(
        &mut self,
        centre: Place,
        reach: f32,
        paint_at: impl Fn(f32, f32) -> Paint,
    ) {
        let width = self.width();
        let within_reach =
            |at: f32, end: usize| (at - reach) as usize..end.min((at + reach + 1.0) as usize);
        let columns = within_reach(centre.x, width);
        let rows = within_reach(centre.y, self.height());
        let pixels = self.pixels.make_mut_slice();
        for y in rows {
            for x in columns.clone() {
                let paint = paint_at(x as f32 + 0.5 - centre.x, y as f32 + 0.5 - centre.y);
                if paint.opacity > 0.0 {
                    paint.lay_over(&mut pixels[y * width + x]);
                }
            }
        }
    }

    /// Paints over the whole canvas. `paint_at` is given each pixel's offset from the middle.
    pub fn paint_all(&mut self, paint_at: impl Fn(f32, f32) -> Paint) {
        let middle = self.middle();
        self.paint_around(middle, middle.x.max(middle.y), paint_at);
    }

    /// Makes the canvas transparent outside corners of this `radius`.
    pub fn round_corners(&mut self, radius: f32) {
        let width = self.width();
        let middle = self.middle();
        // How far a pixel lies past the centre of the nearest corner's circle, along one axis.
        let past_centre = |at: usize, half: f32| (at as f32 + 0.5 - half).abs() - (half - radius);
        for (index, pixel) in self.pixels.make_mut_slice().iter_mut().enumerate() {
            let x = past_centre(index % width, middle.x);
            let y = past_centre(index / width, middle.y);
            if x > 0.0 && y > 0.0 {
                let kept = (radius - length(x, y) + 0.5).clamp(0.0, 1.0);
                for channel in [&mut pixel.r, &mut pixel.g, &mut pixel.b, &mut pixel.a] {
                    *channel = (f32::from(*channel) * kept) as u8;
                }
            }
        }
    }

    pub fn into_image(self) -> Image {
        Image::from_rgba8_premultiplied(self.pixels)
    }

    /// Makes an image with no alpha channel, which is twice as quick to draw.
    pub fn into_opaque_image(self) -> Image {
        let mut opaque =
            SharedPixelBuffer::<Rgb8Pixel>::new(self.pixels.width(), self.pixels.height());
        for (to, from) in opaque.make_mut_slice().iter_mut().zip(self.pixels.as_slice()) {
            *to = from.rgb();
        }
        Image::from_rgb8(opaque)
    }
}
