// Joins the parts.

const display = new Display();
const monitor = new Monitor();
const speaker = new Speaker();
const controls = new Controls((ask) => connection.send(ask));
new Gamepads(controls.holds);

/** @type {Connection<View>} */
const connection = new Connection("about", {
  onView(view) {
    speaker.play(view.tones);
    display.show(view);
  },
  onPicture: (changes) => monitor.update(changes),
  onLost() {
    speaker.stop();
    controls.holds.releaseAll();
    display.showLost();
  },
});

shareSound(speaker);
const hasForcedColours = matchMedia("(forced-colors: active)").matches;
keepSetting("shapes", hasForcedColours, (isOn) => one("#matrix").classList.toggle("shapes", isOn));
offerFullScreen();
