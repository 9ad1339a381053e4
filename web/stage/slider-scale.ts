/** Between a slider's values and the positions of its twin. */
export interface SliderScale {
  first: number;
  last: number;
  step: number;
  positionOf(value: number): number;
  valueAt(position: number): number;
}

export function fractionOf(scale: SliderScale, value: number): number {
  const length = scale.last - scale.first;
  return length > 0 ? (scale.positionOf(value) - scale.first) / length : 0;
}

export function linearScale(min: number, max: number, integer: boolean): SliderScale {
  const fine = 10 ** Math.floor(Math.log10((max - min) / 80));
  return {
    first: min,
    last: max,
    step: integer ? 1 : Number(fine.toPrecision(1)),
    positionOf: (value) => value,
    valueAt: (position) => position,
  };
}

export interface LogRange {
  from: number;
  to: number;
  /** Extra stops at the two ends, such as 0 and Infinity. */
  before?: number;
  after?: number;
  integer?: boolean;
}

export function logScale({ from, to, before, after, integer }: LogRange): SliderScale {
  const positions = 240;
  const stop = 8;
  const first = before === undefined ? 0 : -stop;
  const last = after === undefined ? positions : positions + stop;
  const decades = Math.log10(to / from);
  // As many digits as neighbouring positions differ in.
  const digits = decades > 4 ? 2 : 3;
  return {
    first,
    last,
    step: 1,
    positionOf(value) {
      if (value < from) return first;
      return value > to ? last : (positions * Math.log10(value / from)) / (decades || 1);
    },
    valueAt(position) {
      if (position <= 0) return position < 0 ? (before ?? from) : from;
      if (position >= positions) return position > positions ? (after ?? to) : to;
      const value = Number((from * 10 ** ((decades * position) / positions)).toPrecision(digits));
      return Math.min(Math.max(integer ? Math.round(value) : value, from), to);
    },
  };
}
