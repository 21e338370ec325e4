#!/usr/bin/env bash
# Records runs/*.txt: each tool really runs, offline, on a generated project with one deliberate error.
# It needs gcc, make, cargo, python3, pytest, javac, npm and the checkout's own tools.
set -u
runs=$(cd "$(dirname "$0")" && pwd)/runs
checkout=$(cd "$runs/../../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PATH=$checkout/node_modules/.bin:$PATH

begin() { name=$1 && mkdir -p "$scratch/$1-run/src" && cd "$scratch/$1-run" || exit; }
record() {
  "$@" 2>&1 | sed -E "s|$scratch/$name-run|/project|g; s|$checkout|/project|g; s|[^ \"']*/lib/python3|/usr/lib/python3|g
    s|[^ ]*/bin/python[0-9.]*|/usr/bin/python3|g; s|$scratch|/tmp|g; s|$(uname -r)|6.0.0|g" >"$runs/$name.txt"
}
# Prints its argument for each of 144 names, with NAME replaced.
each() {
  for verb in adds removes sorts merges splits totals prices taxes ships refunds lists counts; do
    for noun in cart order invoice coupon parcel basket account receipt voucher address payment customer; do
      echo "${1//NAME/${verb}_$noun}"
    done
  done
}
# Puts its argument in the middle of its input.
plant() { sed "72a $1"; }

begin vitest
{ echo "import { expect, test } from 'vitest'"
  each "test('NAME', () => expect(1).toBe(1))" | plant "test('rounds tax', () => expect({ tax: 7, net: 1 }).toEqual({ tax: 8, net: 1 }))"
} >src/cart.test.js
ln -s "$checkout/node_modules" node_modules
record env -i PATH="$PATH" FORCE_COLOR=1 vitest run --reporter=verbose

for reporter in spec tap; do
  begin node-$reporter
  { echo "import assert from 'node:assert'; import test from 'node:test'"
    each "test('NAME', () => {})" | plant "test('rounds tax', () => assert.strictEqual(7, 8))"
  } >src/cart.test.mjs
  record node --test --test-reporter=$reporter
done

begin tsc
each "export const NAME: number = 'none'" | plant "export const tax = roundTax(7)" >src/cart.ts
record tsc --noEmit --lib es5 src/cart.ts

begin oxlint
each "function NAME() {}" | plant "debugger" >src/cart.js
record env -i PATH="$PATH" oxlint --deny no-debugger --format default

begin gcc
each "int NAME(void) { int spare; return 0; }" | plant "int tax(void) { return rate * 7; }" >src/cart.c
record gcc -Wall -c src/cart.c

begin make
for unit in $(seq 120); do echo "int unit$unit(void) { return $unit; }" >"src/unit$unit.c"; done
echo 'int tax(void) { return 7 }' >src/unit60.c
printf 'CFLAGS = -O0 -std=c17 -Iinclude -DNDEBUG\nall: $(patsubst %%.c,%%.o,$(wildcard src/*.c))\n' >Makefile
record make -k

manifest=$'[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"'
begin cargo-build
echo "$manifest" >Cargo.toml
each "pub fn NAME() { let spare = 1; }" | plant "pub fn tax() -> u8 { let s = String::new(); drop(s); s.len() as u8 }" >src/lib.rs
record cargo build --offline

begin cargo-test
echo "$manifest" >Cargo.toml
each "#[test] fn NAME() {}" | plant "#[test] fn rounds_tax() { assert_eq!(7, 8); }" >src/lib.rs
record env RUST_BACKTRACE=1 cargo test --offline

for runner in unittest pytest; do
  begin $runner
  { printf 'import unittest\nclass Cart(unittest.TestCase):\n'
    each "  def test_NAME(self): pass" | plant "\  def test_rounds_tax(self): self.assertEqual(7, 8)"
  } >test_cart.py
  record env PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python3 -m $runner -v
done

begin javac
{ echo 'import java.util.*; class Cart {'
  each "  void NAME() { List items = null; }" | plant "\  int tax() { return rate; }"
  echo '}'
} >src/Cart.java
record javac -Xlint:all src/Cart.java

begin npm
for package in $(each NAME); do
  mkdir -p "packages/$package"
  echo "{ \"name\": \"$package\", \"version\": \"1.0.0\" }" >"packages/$package/package.json"
done
echo '{ "name": "taxes_cart", "version": "1.0.0", "scripts": { "install": "node setup.js" } }' >packages/taxes_cart/package.json
echo "throw new Error('no tax table')" >packages/taxes_cart/setup.js
echo '{ "name": "shop", "workspaces": ["packages/*"] }' >package.json
record env -i PATH="$PATH" HOME="$scratch/home" npm install --offline --no-audit --no-update-notifier --loglevel silly
