const ADDRESS = /(?:(?:https?|ftp|file):\/\/|(?<![\w./])www\.)[!#-&(-;=?-Z\\^_a-z~']{1,2000}/gi;

function trimmed(address: string): string {
  let end = address.length;
  let unopened = address.split(")").length - address.split("(").length;
  while (/[.,;:!?*_']/.test(address[end - 1] ?? "") || (address[end - 1] === ")" && unopened-- > 0)) end--;
  return address.slice(0, end);
}

/** The addresses written out in plain text. */
export function findAddresses(text: string): string[] {
  return (text.match(ADDRESS) ?? []).map(trimmed);
}

/** The text with its addresses blanked out, at the same length: their digits are not figures. */
export function withoutAddresses(text: string): string {
  return text.replace(ADDRESS, (address) => address.slice(trimmed(address).length).padStart(address.length));
}

/** What two spellings of one address share. A fragment or a query is kept, since it could carry invented data. */
export function addressKey(address: string): string {
  const href = URL.canParse(address) ? new URL(address).href : address;
  return href.replace(/^(?:https?:\/\/)?(?:www\.)?|^\.\/|\/$/gi, "");
}
