// The header's switches, and the full screen.
/* exported keepSetting, offerFullScreen */

/**
 * Makes a button turn a setting on and off. The browser stores it, so it holds in every tab.
 * @param {string} name the button's id
 * @param {boolean} isOn unless it has been changed
 * @param {(isOn: boolean) => void} apply
 */
function keepSetting(name, isOn, apply) {
  const button = one(`#${name}`);
  const key = `icecade ${name}`;
  /** @param {?string} stored */
  const show = (stored) => {
    if (stored !== null) isOn = stored === "true";
    button.setAttribute("aria-pressed", `${isOn}`);
    apply(isOn);
  };
  /** A browser may forbid storage, and the setting then lasts for this page. @param {() => ?string} use */
  const tryStorage = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  button.addEventListener("click", () => {
    show(`${!isOn}`);
    tryStorage(() => (localStorage[key] = `${isOn}`));
  });
  addEventListener("storage", (event) => event.key === key && show(event.newValue));
  show(tryStorage(() => localStorage.getItem(key)));
}

/** The screen fills the window, and the window the display where the browser allows that. */
function offerFullScreen() {
  /** @param {boolean} isFull */
  const fill = (isFull) => {
    document.body.classList.toggle("full", isFull);
    if (isFull) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  one("#enter-full").addEventListener("click", () => fill(true));
  one("#leave-full").addEventListener("click", () => fill(false));
  addEventListener("keydown", (event) => event.key === "Escape" && fill(false));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || fill(false));
}
