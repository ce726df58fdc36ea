/** In the oldest JavaScript, so that a browser that cannot run the rest can still say so. */

/* biome-ignore-all lint: this file must parse where nothing newer does */
(function () {
  function refuse() {
    document.documentElement.className = "unsupported";
    if (document.readyState === "loading") {
      return document.addEventListener("DOMContentLoaded", refuse);
    }
    var sentences = document.querySelectorAll("#unsupported p");
    var own = document.querySelector(
      '#unsupported p[lang="' + navigator.language.slice(0, 2) + '"]',
    );
    (own || sentences[0]).removeAttribute("hidden");
  }

  var lacks =
    !window.WebAssembly ||
    !window.Worker ||
    !window.DecompressionStream ||
    !window.HTMLDialogElement ||
    !window.CSS ||
    !CSS.supports("selector(&)") ||
    !CSS.supports("selector(:has(a))");
  if (lacks) refuse();
  window.addEventListener("lucie-unsupported", refuse);
  window.addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError && !document.querySelector("[data-card]")) refuse();
  });
})();
