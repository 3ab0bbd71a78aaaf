// Joins the parts.

const connection = new Connection();
const display = new Display();
const speaker = new Speaker();
const controls = new Controls((ask) => connection.send(ask));

connection.open(
  (view) => {
    speaker.play(view.tones);
    display.show(view);
  },
  () => {
    speaker.stop();
    controls.releaseAll();
    display.showLost();
  },
);

for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, () => speaker.wake());

const soundButton = one("#sound");

/** @param {boolean} muted */
function setMuted(muted) {
  speaker.mute(muted);
  soundButton.setAttribute("aria-pressed", `${!muted}`);
}

soundButton.addEventListener("click", () => {
  const muted = soundButton.getAttribute("aria-pressed") === "true";
  setMuted(muted);
  // The history entry keeps the choice through a reload, and needs no permission to store it.
  history.replaceState({ muted }, "");
});
setMuted(history.state?.muted ?? false);
