// The header's two switches. The server reads the cookies, so the next page opens right at once.
(() => {
  const root = document.documentElement;
  const remember = (name, value) => {
    document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=strict`;
  };

  document.getElementById("switch-language").addEventListener("click", (event) => {
    remember("language", event.target.lang);
    location.reload();
  });

  document.getElementById("switch-scheme").addEventListener("click", () => {
    const dark = root.dataset.scheme ? root.dataset.scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.scheme = dark ? "light" : "dark";
    remember("scheme", root.dataset.scheme);
  });
})();
