// Constants of arithmetic, the calendar, units and statistics. They say nothing about the world, so they need no source.
import { isYear } from "../../text/labels.ts";
import type { Constant } from "./flow.ts";

const CALENDAR = [24, 28, 30, 31, 52, 60, 168, 180, 360, 365, 365.25, 366, 1440, 3600, 8760, 86400, 604800, 86400000];
const UNITS = [
  ...[1024, 1024 ** 2, 1024 ** 3], // bytes
  ...[1.8, 3.6, 4.184], // °F, km/h, calories
  ...[2.54, 25.4, 0.3048, 3.28084, 0.9144, 1.609344, 0.621371, 1.852, 1609.344, 5280], // lengths
  ...[0.45359237, 2.20462, 28.3495, 31.1035, 3.78541, 158.987], // weights and volumes
  ...[3.305785, 0.3025, 0.404686, 2.47105, 2.58999, 10.7639], // areas
];
const STATISTICS = [0.25, 0.5, 0.75, 1.5, 1.28155, 1.64485, 1.95996, 2.57583, 1.4826, 0.6745, 252, Math.PI, Math.E];
/** Zero degrees in °F and in kelvin, a half for rounding, and the base of an index. */
const OFFSETS = [32, 273.15, 0.5, 100];
const LARGEST_COUNT = 12;
/** Keeps a division from meeting zero. */
const LARGEST_EPSILON = 1e-4;

/** Whether `value` is `exact`, perhaps rounded to three digits or more. */
function stands(value: number, exact: number): boolean {
  return (
    value === exact ||
    [3, 4, 5, 6, 7].some((digits) => !Number.isInteger(value) && value === Number(exact.toPrecision(digits)))
  );
}

function isCount(size: number): boolean {
  return Number.isInteger(size) && size <= LARGEST_COUNT;
}

function isOrdinaryFactor(value: number): boolean {
  const size = Math.abs(value);
  // A tenth is more often a tax rate than a change of scale.
  const isScale = /^1e/.test(size.toExponential()) && size !== 0.1;
  return isCount(size) || isScale || [...CALENDAR, ...UNITS, ...STATISTICS].some((exact) => stands(size, exact));
}

export function isOrdinary({ value, parts, role }: Omit<Constant<unknown>, "site">): boolean {
  const size = Math.abs(value);
  if (role === "factor" || role === "divisor") {
    // A span of years, as in (2020 - 1975).
    if (parts.length === 2 && parts.every(isYear) && size < 300) return true;
    const product = parts.reduce((a, b) => a * b, 1);
    // As in 60 * 60, 5 / 9 and sqrt(252).
    return isOrdinaryFactor(value) || (parts.every(isOrdinaryFactor) && size <= Math.abs(product));
  }
  return isCount(size) || size <= LARGEST_EPSILON || OFFSETS.includes(size) || (role === "term" && isYear(size));
}
