/** An exact rational number with a positive denominator. It is not kept in lowest terms. */
export class Ratio {
  constructor(top, bottom = 1n) {
    this.top = bottom < 0n ? -top : top;
    this.bottom = bottom < 0n ? -bottom : bottom;
  }

  /** Reads a number as Python sends it: "3" or "-19/90". */
  static of(text) {
    return new Ratio(...text.split("/").map(BigInt));
  }

  get isZero() {
    return this.top === 0n;
  }

  plus(other) {
    return new Ratio(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  minus(other) {
    return this.plus(new Ratio(-other.top, other.bottom));
  }

  times(other) {
    return new Ratio(this.top * other.top, this.bottom * other.bottom);
  }

  over(other) {
    return new Ratio(this.top * other.bottom, this.bottom * other.top);
  }

  abs() {
    return new Ratio(this.top < 0n ? -this.top : this.top, this.bottom);
  }

  isBelow(other) {
    return this.minus(other).top < 0n;
  }

  distanceTo(other) {
    return this.minus(other).abs();
  }
}
