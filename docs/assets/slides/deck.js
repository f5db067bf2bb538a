// Starts reveal.js, which the page has loaded as two classic scripts.
const { Reveal, RevealNotes } = /** @type {any} */ (window);

// Slides are laid out on paper only in reveal's print view, so Ctrl+P goes there first.
const printing = new URLSearchParams(location.search).has("print-pdf");
addEventListener("keydown", (event) => {
  if (printing || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  location.search = "print-pdf";
});

await document.fonts.ready;
Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  controlsTutorial: false,
  hash: true,
  progress: false,
  slideNumber: "c/t",
  transition: "none",
  pdfMaxPagesPerSlide: 1,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

export {};
