//! Pictures as PNG.

use anyhow::Result;
use dryhull::render::Picture;

pub fn png(picture: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = encoder(&mut bytes, picture.size).write_header()?;
    writer.write_image_data(&rgb(picture))?;
    writer.finish()?;
    Ok(bytes)
}

/// An endlessly looping PNG of `count` pictures from `next`, each shown for `ticks` sixtieths of a second.
pub fn animated_png(
    size: [u32; 2],
    count: u32,
    ticks: u16,
    mut next: impl FnMut() -> Result<Picture>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = encoder(&mut bytes, size);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(ticks, 60)?;
    let mut writer = encoder.write_header()?;
    for _ in 0..count {
        writer.write_image_data(&rgb(&next()?))?;
    }
    writer.finish()?;
    Ok(bytes)
}

fn rgb(picture: &Picture) -> Vec<u8> {
    picture.pixels().iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

fn encoder(bytes: &mut Vec<u8>, [width, height]: [u32; 2]) -> png::Encoder<'static, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder
}
