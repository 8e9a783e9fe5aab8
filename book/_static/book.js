// Only the browser knows where the site is hosted, so it completes the pip lines of the setup page.
const wheel = document.getElementById("wheel");
for (const line of document.querySelectorAll(".pip-line pre")) {
  line.textContent = line.textContent.replace(wheel.textContent, () => wheel.href);
}

// The theme gives a tab stop to whatever scrolls, so that a keyboard can reach all of it. It misses
// formulas, and what was inside a fold when the page loaded.
const tabStops = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    target.tabIndex = target.scrollWidth > target.clientWidth ? 0 : -1;
  }
});
for (const box of document.querySelectorAll("div.math, article details pre")) {
  tabStops.observe(box);
}
