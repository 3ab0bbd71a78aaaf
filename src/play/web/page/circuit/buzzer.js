// Plays the level of the buzzer's pin, whatever its shape.
/* exported Buzzer */

const SAMPLES_PER_MS = 48;
/** How far the sound runs behind the circuit, to absorb the unevenness of the views, and the most that it may. */
const BUZZER_LEAD_S = 0.05;
const MOST_BUZZER_LEAD_S = 0.15;
const PIN_VOLUME = 0.12;
/** A piezo gives nothing below this, and nothing for a pin at rest. */
const LOWEST_HZ = 40;

class Buzzer {
  #context = new AudioContext({ sampleRate: SAMPLES_PER_MS * 1000 });
  #piezo = new BiquadFilterNode(this.#context, { type: "highpass", frequency: LOWEST_HZ });
  #muted = true;
  /** The first millisecond that has not been played, and its place on the audio clock, in samples. */
  #nextMs = 0;
  #nextSample = 0;

  constructor() {
    this.#piezo.connect(this.#context.destination);
  }

  wake() {
    this.#context.resume();
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.#muted = muted;
  }

  /** @param {Sound} sound */
  play({ firstMs, samples }) {
    // In silence, a view has no samples, and `firstMs` is the present.
    const fresh = samples.slice(Math.max(0, this.#nextMs - firstMs));
    this.#nextMs = firstMs + samples.length;
    if (this.#muted || fresh.length === 0) return;

    const { sampleRate, currentTime } = this.#context;
    const leadS = this.#nextSample / sampleRate - currentTime;
    if (leadS > MOST_BUZZER_LEAD_S) return;
    if (leadS < 0) this.#nextSample = Math.round((currentTime + BUZZER_LEAD_S) * sampleRate);
    const buffer = new AudioBuffer({ sampleRate, length: fresh.length * SAMPLES_PER_MS });
    const levels = buffer.getChannelData(0);
    for (let at = 0; at < levels.length; at++) {
      levels[at] = PIN_VOLUME * (Math.floor(fresh[Math.floor(at / SAMPLES_PER_MS)] / 2 ** (at % SAMPLES_PER_MS)) % 2);
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#piezo);
    source.start(this.#nextSample / sampleRate);
    this.#nextSample += levels.length;
  }
}
