// Brings each .frame to life: slider, blink, zoom, and the values under the pointer.
"use strict";

const BLINK_MILLISECONDS = 500;

async function unpack(base64, Type) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Type(await new Response(stream).arrayBuffer());
}

function formatValue(data, values, index) {
  if (data.label === "mask") return values[index] ? "True" : "False";
  if (data.label === "depth") return values[index].toFixed(6);
  return data.channels === 1 ? `${values[index]}` : `(${values.slice(index * 3, index * 3 + 3).join(", ")})`;
}

function account(data, arrays, x, y) {
  const { spans, planes, numbers, winner } = arrays;
  const covering = [];
  for (let at = 0; at < spans.length; at += 4) {
    if (spans[at + 1] === y && spans[at + 2] <= x && x <= spans[at + 3]) covering.push(spans[at]);
  }
  const lines = covering.map((triangle) => {
    const [a, b, c, depth] = [0, 1, 2, 3].map((row) => {
      const at = triangle * 12 + row * 3;
      return planes[at] * (x + 0.5) + planes[at + 1] * (y + 0.5) + planes[at + 2];
    });
    const weights = [a, b, c].map((weight) => weight.toFixed(3)).join(" ");
    const shown = covering.length > 1 && winner[y * data.width + x] === triangle ? " (shown)" : "";
    return `triangle ${numbers[triangle]} covers it: weights ${weights}${data.depths ? `, depth ${depth.toFixed(5)}` : ""}${shown}`;
  });
  return lines.length ? lines : ["no triangle covers its centre"];
}

async function animate(frame) {
  const data = JSON.parse(frame.dataset.frame);
  const arrays = {};
  for (const [name, [type, packed]] of Object.entries(data.arrays)) arrays[name] = await unpack(packed, window[type]);
  const [first, second] = frame.querySelectorAll("figure");
  const windows = [...frame.querySelectorAll(".window")];
  const control = (name) => frame.querySelector(`[data-control="${name}"]`);
  const caption = first.querySelector("figcaption");
  const over = Object.assign(second.querySelector("img").cloneNode(), { className: "over" });
  first.querySelector("img").after(over);
  frame.style.setProperty("--aspect", data.width / data.height); // so that a tall frame fits too
  let pixel = data.pixel;
  let blinked = false;

  function paint() {
    const mode = (frame.dataset.mode = control("mode").value);
    second.hidden = mode !== "beside";
    const hidden = { beside: 100, slider: control("wipe").value, blink: blinked ? 0 : 100 }[mode];
    over.style.clipPath = `inset(0 0 0 ${hidden}%)`;
    const [before, after] = data.titles;
    caption.textContent = { beside: before, slider: `${before} | ${after}`, blink: blinked ? after : before }[mode];
  }

  function point(x, y) {
    pixel = [x, y];
    const index = y * data.width + x;
    const values = ["expected", "got"].map((name, at) => `${data.titles[at]} ${formatValue(data, arrays[name], index)}`);
    const head = `Pixel (${x}, ${y}): ${values.join(", ")}: ${data.kinds[arrays.kinds[index]]}`;
    frame.querySelector(".readout").textContent = [head, ...(arrays.spans ? account(data, arrays, x, y) : [])].join("\n");
    const percent = (part, whole) => `${(100 * part) / whole}%`;
    for (const cursor of frame.querySelectorAll(".cursor")) {
      Object.assign(cursor.style, {
        left: percent(x, data.width), top: percent(y, data.height), width: percent(1, data.width), height: percent(1, data.height),
      });
    }
  }

  function zoom() {
    frame.style.setProperty("--zoom", 2 ** control("zoom").value);
    for (const view of windows) {
      view.style.aspectRatio = `${data.width} / ${data.height}`;
      view.scrollLeft = ((pixel[0] + 0.5) / data.width) * view.scrollWidth - view.clientWidth / 2;
      view.scrollTop = ((pixel[1] + 0.5) / data.height) * view.scrollHeight - view.clientHeight / 2;
    }
  }

  for (const view of windows) {
    const sheet = view.firstElementChild;
    sheet.addEventListener("pointermove", (event) => {
      const box = sheet.getBoundingClientRect();
      const index = (offset, extent, count) => Math.min(Math.max(Math.floor((offset / extent) * count), 0), count - 1);
      point(index(event.clientX - box.left, box.width, data.width), index(event.clientY - box.top, box.height, data.height));
    });
    view.addEventListener("scroll", () => {
      if (!view.matches(":hover")) return;
      for (const other of windows) {
        const ratio = other.scrollWidth / view.scrollWidth;
        if (other !== view) other.scrollTo(view.scrollLeft * ratio, view.scrollTop * ratio);
      }
    });
  }
  control("mode").addEventListener("input", () => (paint(), zoom()));
  control("wipe").addEventListener("input", paint);
  control("zoom").addEventListener("input", zoom);
  setInterval(() => ((blinked = !blinked), paint()), BLINK_MILLISECONDS);
  paint();
  point(...pixel);
}

document.querySelectorAll(".frame").forEach(animate);
