// What sticks out of the window, is cut off or lies over something else.
() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (element) => `${element.tagName}.${element.className} "${element.textContent.slice(0, 30)}"`;
  const box = (element) => element.getBoundingClientRect();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const one of shown("dialog, button, .button, select, .card, .panel, .plate")) {
    if (box(one).left < 0 || box(one).right > innerWidth) faults.push(`${name(one)} is off the screen`);
  }
  for (const one of shown("dialog, button:not(.card), .column, .panel, .plate, .tray")) {
    if (one.scrollWidth > one.clientWidth + 1) faults.push(`${name(one)} is too narrow`);
  }
  for (const one of shown(".pile, .baize")) {
    if (one.scrollHeight > one.clientHeight + 1) faults.push(`${name(one)} is too short`);
  }
  const regions = shown(".statusbar, .picture, .baize, .chart, .tray, .column, .lobby > *").map((one) => [one, box(one)]);
  regions.forEach(([one, a], place) => {
    for (const [other, b] of regions.slice(place + 1)) {
      if (overlap(a, b)) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  });
  for (const notice of shown(".notices > :not(:empty)")) {
    const front = notice.closest("dialog") ?? document;
    for (const control of shown("button, a, input, select").filter((one) => front.contains(one) && !notice.contains(one))) {
      if (overlap(box(notice), box(control))) faults.push(`${name(notice)} covers ${name(control)}`);
    }
  }
  return faults;
}
