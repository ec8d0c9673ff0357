// DuckDB's functions, by what they do to lineage. One that is not listed passes on whatever its arguments hold.
import type { Operator } from "../lineage/flow.ts";
import { TESTS as STATISTICAL_TESTS } from "../statistics/catalog.ts";

const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ["+", "+"],
  ["add", "+"],
  ["-", "-"],
  ["subtract", "-"],
  ["*", "*"],
  ["multiply", "*"],
  ["/", "/"],
  ["//", "/"],
  ["divide", "/"],
  ["fdiv", "/"],
  ["%", "%"],
  ["mod", "%"],
  ["fmod", "%"],
  ["^", "^"],
  ["**", "^"],
  ["pow", "^"],
  ["power", "^"],
]);

export const COUNTS = names("count count_star count_if countif approx_count_distinct regr_count");
export const RANKS = names("row_number rank dense_rank rank_dense percent_rank cume_dist ntile");
export const TOTALS = names("sum fsum kahan_sum sumkahan avg mean favg");

const PICKS = `min max first last any_value arbitrary median mode mad quantile quantile_cont quantile_disc
  approx_quantile reservoir_quantile percentile_cont percentile_disc arg_max arg_min argmax argmin max_by min_by
  arg_max_null arg_min_null stddev stddev_pop stddev_samp sem weighted_avg wavg geomean geometric_mean list array_agg`;

export const AGGREGATES = names(`${[...COUNTS, ...TOTALS].join(" ")} ${PICKS} variance var_pop var_samp product corr
  covar_pop covar_samp regr_slope regr_intercept regr_r2 regr_avgx regr_avgy regr_sxx regr_sxy regr_syy skewness
  kurtosis entropy histogram string_agg listagg group_concat bool_and bool_or approx_top_k ${Object.keys(STATISTICAL_TESTS).join(" ")}`);

/** The first argument is the value and keeps its unit; the others are parameters. */
export const KEEPS_UNIT = names(`${[...TOTALS].join(" ")} ${PICKS} round round_even roundbankers trunc floor ceil
  ceiling abs nullif first_value last_value nth_value fill unnest`);

/** The first argument is the value; the others are positions, patterns or parameters. */
export const FIRST_IS_VALUE = names(`substr substring left right split_part string_split str_split split trim ltrim
  rtrim regexp_extract regexp_extract_all list_extract array_extract list_slice array_slice list_sort list_filter
  struct_extract json_extract json_extract_string ->> histogram approx_top_k`);

/** Dates, intervals and their parts. Literals among the arguments are formats, parts and bounds. */
export const CALENDAR = names(`date_trunc datetrunc date_part datepart strftime strptime try_strptime make_date
  make_time make_timestamp time_bucket last_day year month day dayofmonth quarter week weekofyear yearweek isoyear isodow
  dayofweek weekday dayofyear hour minute second decade dayname monthname timezone date_add today now current_date
  to_years to_quarters to_months to_weeks to_days to_hours to_minutes to_seconds`);

/** A measure of the data against literals that do not come out: a distance in time, a position in a list. */
export const MEASURES = names(`date_diff datediff date_sub datesub age list_position array_position list_indexof
  strpos instr position length len strlen width_bucket log`);

/** True or false, or a sign: whatever they are multiplied by is the value. */
export const TESTS = names(`~~ !~~ ~~* !~~* ~~~ like_escape contains starts_with ends_with prefix suffix regexp_matches
  regexp_full_match list_contains isnan isfinite isinf sign bool_and bool_or grouping`);

/** They pass on one of their arguments, or all of them, unchanged. */
export const CHOICES = names("ifnull list_value array_value struct_pack row concat concat_ws || string_agg listagg");
