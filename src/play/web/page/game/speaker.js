// The buzzer. Each change of tone comes with its game time and is scheduled on the audio clock,
// so a note keeps its length however unevenly the views arrive.
/* exported Speaker */

/** How far the sound runs behind the game, to absorb that unevenness. */
const LEAD_S = 0.04;
/** After a rest, a delay that has grown past this is taken back. */
const MOST_LEAD_S = 0.1;
const VOLUME = 0.06;
/** The volume eases with this time constant, since a step would click. */
const EASE_S = 0.002;

class Speaker {
  /** Made with the page, since making it would hold up the first key. */
  #context = new AudioContext();
  /** @type {{oscillator: OscillatorNode, volume: GainNode} | undefined} */
  #audio;
  #muted = false;
  /** The last change that was taken in. @type {[ms: number, hz: number] | undefined} */
  #last;
  /** The audio clock less the game's. */
  #offsetS = -Infinity;
  /** When, on the audio clock, the last change is heard. */
  #lastS = 0;

  wake() {
    const context = this.#context;
    if (!this.#audio) {
      const oscillator = new OscillatorNode(context, { type: "square" });
      const volume = new GainNode(context, { gain: 0 });
      oscillator.connect(volume).connect(context.destination);
      oscillator.start();
      this.#audio = { oscillator, volume };
    }
    context.resume();
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.#muted = muted;
    this.stop();
  }

  /** Falls silent, and forgets the game's clock. */
  stop() {
    this.#audio?.volume.gain.cancelScheduledValues(0).setValueAtTime(0, 0);
    this.#last = undefined;
    this.#offsetS = -Infinity;
  }

  /** @param {View["tones"]} tones */
  play(tones) {
    // Of what came before the page was listening, only the present tone matters.
    const last = this.#last;
    const fresh = last ? tones.filter(([ms]) => ms > last[0]) : tones.slice(-1);
    for (const [ms, hz] of fresh) {
      if (!this.#muted) this.#schedule(ms / 1000, hz);
      this.#last = [ms, hz];
    }
    this.#last ??= [-Infinity, 0];
  }

  /**
   * @param {number} gameS
   * @param {number} hz
   */
  #schedule(gameS, hz) {
    if (!this.#audio) return;
    const { oscillator, volume } = this.#audio;
    const nowS = this.#context.currentTime;
    const leadS = gameS + this.#offsetS - nowS;
    const isResting = !this.#last?.[1] && this.#lastS <= nowS;
    if (leadS < 0 || (leadS > MOST_LEAD_S && isResting)) {
      this.#offsetS = nowS + LEAD_S - gameS;
    }
    this.#lastS = gameS + this.#offsetS;
    if (hz > 0) oscillator.frequency.setValueAtTime(hz, this.#lastS);
    volume.gain.setTargetAtTime(hz > 0 ? VOLUME : 0, this.#lastS, EASE_S);
  }
}
