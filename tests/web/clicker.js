// Where a player who only wants the game over would click next, or nothing while there is no move to make.
// It claims whenever it can: a ferry or a tunnel first, so that Europe's rules come into play.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [table] = all(".table");
  if (all(".prompt")[0]?.textContent.startsWith("Game over")) return { over: true };
  if (table?.dataset.turn !== "yours" || all("[aria-busy=true]").length) return null;

  const warning = all(".warning")[0].textContent;
  const middle = (element, endsMove) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, endsMove, warning };
  };

  function boardClick() {
    const [payment] = all("dialog .payment");
    const [decision] = all(".decision button[aria-disabled=false]");
    const [ticket] = all(".decision input:not(:checked)");
    if (payment ?? decision) return middle(payment ?? decision, true);
    if (ticket) return middle(ticket, false);
    const worth = (route) => +route.dataset.length + (route.querySelector(".ferry, .tunnel") ? 9 : 0);
    const track = all(".route.claimable").sort((a, b) => worth(b) - worth(a))[0]?.querySelector(".track");
    const draws = all(".supply button[aria-disabled=false]");
    const locomotive = draws.find((card) => card.dataset.color === "locomotive");
    if (!track) return middle(locomotive ?? draws[0] ?? all("[data-key=Pass]")[0], true);
    const { x, y } = track.getPointAtLength(track.getTotalLength() / 2).matrixTransform(track.getScreenCTM());
    return { x, y, endsMove: false, warning };
  }

  function pileClick() {
    const cards = all(".hand .card");
    if (cards.length === 1) return middle(all("[data-key=Pass]")[0], true);
    const colors = Object.values(Object.groupBy(cards, (card) => card.dataset.color));
    const [largest] = [...colors, colors.map(([first]) => first)].sort((a, b) => b.length - a.length);
    const unpicked = largest.find((card) => card.ariaPressed === "false");
    return middle(unpicked ?? all(".pile[aria-disabled=false]")[0], !unpicked);
  }

  return all(".baize").length ? pileClick() : boardClick();
}
