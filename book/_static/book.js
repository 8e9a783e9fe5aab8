// Only the browser knows where the site is hosted, so it completes the pip lines of the setup page.
const wheel = document.getElementById("wheel");
for (const line of document.querySelectorAll(".pip-line pre")) {
  line.textContent = line.textContent.replace(wheel.textContent, () => wheel.href);
}
