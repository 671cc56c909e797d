// Runs before the page is drawn, so that a chosen theme never flashes the other. With none chosen, the system's holds.
{
  const root = document.documentElement;
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    localStorage.theme = root.dataset.theme = now === "dark" ? "light" : "dark";
  });
}
