// The header's switches, and the full screen.
/* exported shareSound, offerFullScreen */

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

/**
 * Lets the page sound while its switch is on, unless another tab has been played in since.
 * @param {{wake: () => void, mute: (muted: boolean) => void}} speaker
 */
function shareSound(speaker) {
  const tabs = new BroadcastChannel("icecade sound");
  const thisTab = Math.random();
  /** The open tabs that have been played in since this one. At first it yields to any. */
  const rivals = new Set([-1]);
  let [isOn, isMuted] = [true, false];
  const decide = () => {
    const mustBeMuted = !isOn || rivals.size > 0;
    if (mustBeMuted !== isMuted) speaker.mute(mustBeMuted);
    isMuted = mustBeMuted;
  };
  tabs.onmessage = ({ data: { tab, isOpen } }) => {
    if (isOpen) rivals.add(tab);
    else rivals.delete(tab);
    decide();
  };
  addEventListener("pagehide", () => tabs.postMessage({ tab: thisTab, isOpen: false }));
  // Browsers allow sound only after a click or a key.
  for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
    addEventListener(gesture, () => {
      speaker.wake();
      tabs.postMessage({ tab: thisTab, isOpen: true });
      rivals.clear();
      decide();
    });
  }
  keepSetting("sound", true, (setting) => {
    isOn = setting;
    decide();
  });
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
