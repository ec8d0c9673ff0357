import { expect, test } from "vitest";
import { checkAddress } from "./guard.ts";

// Nothing here connects: the guard only decides.
function check(url: string, addresses: string[] = [], env = {}, isUsers = false) {
  const resolve = async () => addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
  return checkAddress(new URL(url), { env, isUsers, resolve });
}

test.each([
  "http://127.0.0.1/",
  "http://2130706433/",
  "http://0x7f.1/",
  "http://0.0.0.0/",
  "http://10.1.2.3/",
  "http://172.16.0.1/",
  "http://192.168.1.1/",
  "http://169.254.10.10/",
  "http://100.64.0.1/",
  "http://[::1]/",
  "http://[::ffff:127.0.0.1]/",
  "http://[::127.0.0.1]/",
  "http://[64:ff9b::10.0.0.1]/",
  "http://[fd00::1]/",
  "http://[fe80::1]/",
  "http://localhost./",
  "http://wiki/",
  "http://files.corp/",
])("%s is private", async (url) => {
  await expect(check(url, ["8.8.8.8"])).rejects.toMatchObject({ code: "private_address" });
});

test("a name is private when any of its addresses is", async () => {
  await expect(check("https://news.example/", ["8.8.8.8", "10.0.0.5"])).rejects.toMatchObject({
    code: "private_address",
  });
});

test("a public name gives the addresses to connect to", async () => {
  const addresses = ["8.8.8.8", "2606:4700::1", "64:ff9b::808:808"];
  expect((await check("https://news.example/", addresses)).map(({ address }) => address)).toEqual(addresses);
});

test("the user's own address and the hosts that they allow may be private", async () => {
  const env = { URATORI_ALLOW_HOSTS: "example.corp, 10.0.0.5:8080" };
  await expect(check("http://wiki/", ["10.0.0.1"], {}, true)).resolves.toHaveLength(1);
  await expect(check("http://docs.example.corp/", ["10.0.0.1"], env)).resolves.toHaveLength(1);
  await expect(check("http://10.0.0.5:8080/", [], env)).resolves.toHaveLength(1);
  await expect(check("http://10.0.0.5:9090/", [], env)).rejects.toThrow(/private/);
  await expect(check("http://badexample.corp/", ["10.0.0.1"], env)).rejects.toThrow(/private/);
});

test("a proxy does not lift the guard", async () => {
  await expect(check("http://news.example/", ["10.0.0.5"], { HTTP_PROXY: "proxy.example:3128" })).rejects.toThrow(
    /private/,
  );
});

test.each(["file:///notes.txt", "ftp://files.example/a"])("%s is not fetched, even for the user", async (url) => {
  await expect(check(url, [], {}, true)).rejects.toMatchObject({ code: "not_fetched" });
});
