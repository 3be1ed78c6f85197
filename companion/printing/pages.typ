// Sets the figures that pdf.py describes. All lengths are millimetres.
#let kit = json(bytes(sys.inputs.kit))
#let pictures = kit.pictures.map(bytes)
#set document(title: kit.title, date: none)
#set text(font: "Andika", lang: kit.language)
#set par(leading: 0.55em)

#let fitted(words, width, height) = context {
  let at(size) = text(
    words.text,
    size: size,
    weight: if words.bold { "bold" } else { "regular" },
    fill: rgb(words.colour),
  )
  let size = words.size * 1mm
  while size > 1mm and measure(at(size), width: width).height + size / 4 > height { size *= 0.95 }
  align((left: left, center: center, right: right).at(words.align) + horizon, at(size))
}

#let render(item) = {
  let (width, height) = item.mm.map(side => side * 1mm)
  let (clip, radius) = (item.at("clipped", default: false), item.at("corner", default: 0) * 1mm)
  box(width: width, height: height, clip: clip, radius: radius, {
    if "picture" in item {
      image(pictures.at(item.picture), format: "svg", width: width, height: height, fit: "stretch")
    } else if "text" in item {
      fitted(item, width, height)
    } else {
      for part in item.parts {
        // Each part turns about a point, so that one larger than its parent is not squeezed.
        let (across, down) = part.item.mm.map(side => side * 1mm)
        let centred = place(top + left, dx: -across / 2, dy: -down / 2, render(part.item))
        let turned = rotate(part.angle * 1deg, scale(part.scale * 100%, box(width: 0mm, height: 0mm, centred)))
        place(top + left, dx: part.x * 1mm, dy: part.y * 1mm, turned)
      }
    }
  })
}

#for sheet in kit.pages {
  let (width, height) = sheet.mm.map(side => side * 1mm)
  page(width: width, height: height, margin: 0mm, place(top + left, render(sheet)))
}
