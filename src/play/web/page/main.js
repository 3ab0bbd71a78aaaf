// Joins the parts.

const display = new Display();
const monitor = new Monitor();
const speaker = new Speaker();
const controls = new Controls((ask) => connection.send(ask));
new Gamepads(controls);

const connection = new Connection({
  onView(view) {
    speaker.play(view.tones);
    display.show(view);
  },
  onPicture: (changes) => monitor.update(changes),
  onLost() {
    speaker.stop();
    controls.releaseAll();
    display.showLost();
  },
});

for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
  addEventListener(gesture, () => speaker.wake());
}

keepSetting("sound", true, (isOn) => speaker.mute(!isOn));
const hasForcedColours = matchMedia("(forced-colors: active)").matches;
keepSetting("shapes", hasForcedColours, (isOn) => one("#matrix").classList.toggle("shapes", isOn));
offerFullScreen();
