// Runs in Optuna Dashboard. It puts the finding above each of our studies, and tells optuna.css whose study is shown.
(() => {
  const PAUSE = 5000;
  const root = document.documentElement, finding = Object.assign(document.createElement("section"), { id: "finding" });
  let address = "", shown = "";

  function route() {
    if (location.pathname.endsWith("/compare-studies")) {
      return { page: "pooled", ids: new URLSearchParams(location.search).get("ids") ?? "" };
    }
    const [, ids = "", tab = ""] = location.pathname.match(/\/studies\/(\d+)\/?(.*)/) ?? [];
    return { page: { "": ids && "top", analytics: "pooled", smartSelection: "pooled" }[tab] ?? "", ids };
  }

  async function refresh() {
    const asked = address, { ids } = route();
    const reply = await fetch(`/findings?ids=${encodeURIComponent(ids)}`), html = (await reply.text()).trim();
    if (!reply.ok || asked !== address) return;
    if (html !== shown) finding.innerHTML = shown = html;
    root.dataset.study = finding.firstElementChild?.dataset.study ?? "other";
  }

  // Optuna changes its address and its page without loading a new one.
  function follow() {
    const { page } = route(), belowToolbar = document.querySelector("main > :first-child");
    if (!page) finding.remove();
    else if (belowToolbar && belowToolbar.nextSibling !== finding) belowToolbar.after(finding);
    if (address === location.href) return;
    address = location.href;
    root.dataset.page = page;
    finding.innerHTML = shown = "";
    delete root.dataset.study;
    refresh().catch(() => {});
  }

  new MutationObserver(follow).observe(document.body, { childList: true, subtree: true });
  setInterval(() => document.hidden || !route().ids || refresh().catch(() => {}), PAUSE);
  follow();
})();
