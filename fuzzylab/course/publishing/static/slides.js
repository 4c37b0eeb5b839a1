// MathJax goes first, while every slide can still be measured. Then reveal.js takes over.
window.MathJax = {
  messageStyle: "none",
  showMathMenu: false,
  AssistiveMML: { disabled: true },
  "fast-preview": { disabled: true },
  "HTML-CSS": {
    availableFonts: [],
    preferredFont: null,
    webFont: "STIX-Web",
    matchFontHeight: false,
    linebreaks: { automatic: true, width: "35em" },
  },
  AuthorInit() {
    MathJax.Hub.Register.StartupHook("mml Jax Ready", () => {
      MathJax.ElementJax.mml.math.prototype.defaults.scriptminsize = "0.75em";
    });
    MathJax.Hub.Register.StartupHook("End", () =>
      Reveal.initialize({
        width: 1280,
        height: 720,
        margin: 0,
        center: false,
        hash: true,
        controls: false,
        slideNumber: "c/t",
        transition: "none",
        scrollActivationWidth: 0,
        pdfSeparateFragments: false,
        pdfMaxPagesPerSlide: 1,
        plugins: [RevealNotes],
      }),
    );
  },
};

// After a drag, give the keys back to the slides, or a clicker would go on moving the slider.
addEventListener("pointerup", () => setTimeout(() => document.activeElement?.blur()));

// The speaker's view has a copy of the deck, and the hall follows every move of that copy. Opening
// at a slide would count as a move, and undo what was done meanwhile. So it waits to be told.
if (location.search.includes("postMessageEvents=true")) location.replace("#/0");
