// Joins the parts.

const circuitMonitor = new Monitor();
const buzzer = new Buzzer();
const hands = new Hands((ask) => circuitConnection.send(ask));
makeGrid();

/** @type {Connection<CircuitView>} */
const circuitConnection = new Connection("scene", {
  onView(view) {
    // A circuit that has been started anew knows nothing of the search.
    if (view.scene.isPaused && !hands.scene?.isPaused) one("#find").dispatchEvent(new Event("input"));
    hands.scene = view.scene;
    buzzer.play(view.scene.sound);
    showCircuit(view);
  },
  onPicture: (changes) => circuitMonitor.update(changes),
  onLost() {
    hands.holds.releaseAll();
    update(showNotice, "The circuit is not answering: see the terminal that runs icecade. Trying again…");
  },
});

shareSound(buzzer);
offerFullScreen();
