import { inviteCodeIn, tidyName } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { lanAddresses } from '../../apps/server/src/serve/lan.ts';
import { isShared, networkOf } from '../../packages/hosting/accounts/src/addresses.ts';
import { tidyNote } from '../../packages/hosting/accounts/src/audit.ts';
import { parseTerms } from '../../packages/hosting/accounts/src/durations.ts';
import { Names } from '../../packages/hosting/accounts/src/names.ts';

test.each([
  ['10min', 10, ''],
  ['7days for spam', 7 * 1440, 'for spam'],
  ['2 hours', 120, ''],
  ['for 2 Hours, caps lock', 120, 'caps lock'],
  ['1h30m rude', 90, 'rude'],
  ['1 hour and 30 minutes', 90, ''],
  ['1.5h', 90, ''],
  ['1w 2nd offence', 7 * 1440, '2nd offence'],
  ['1d: 3 strikes', 1440, '3 strikes'],
  ['forever 3 strikes', undefined, '3 strikes'],
  ['for Cy', undefined, 'for Cy'],
  ['a second account', undefined, 'a second account'],
  ['"7 days"', 7 * 1440, ''],
  ['(10m)', 10, ''],
  ['[1h] spam', 60, 'spam'],
  ['1h one more insult', 60, 'one more insult'],
  ['1h spam for 10 minutes', 60, 'spam for 10 minutes'],
  ['forever spam for 10 minutes', undefined, 'spam for 10 minutes'],
  ['broke rule 3 every day', undefined, 'broke rule 3 every day'],
  ['"nasty" words to 2 members', undefined, '"nasty" words to 2 members'],
  ['', undefined, ''],
])('%j is %s minutes, and then %j', (text, minutes, rest) => {
  expect(parseTerms(text)).toEqual({ durationMs: minutes && minutes * 60_000, rest });
});

test.each(
  '10|10 minuets|10x|1h30|1h 30|1h 30mn|0m|-5m|1,5h|1:30|2h-ish|999y|３日|an hour|two days|for a week|3 strikes'.split(
    '|',
  ),
)('%j starts like a time, and is not one', (text) => {
  expect(parseTerms(text)).toBeUndefined();
});

test.each([
  ...'one hr|half hour|thirty seconds|forty-five minutes|a couple of hours|a sec|a fortnight|until tomorrow'.split('|'),
  ...'spam 10m|Bob 2h|spam (1h30m)|for: 10m|1 hour and a half|1 hour thirty|1h + 30m|2 days ago'.split('|'),
  '1h twenty five minutes',
])('%j is neither for ever nor a part of its time', (text) => expect(parseTerms(text)).toBeUndefined());

function looksLike(held: string, name: string) {
  const names = new Names();
  names.add(held, 'id');
  const found = names.hasLookAlike(name);
  names.delete(held);
  expect(names.hasLookAlike(name)).toBe(false);
  return found;
}

test.each([
  ['Morgan', 'M\u043ergan'],
  ['Morgan', '\u041corgan'],
  ['Bob', '\u0412\u041e\u0412'],
  ['Hal', '\u0397al'],
  ['Bill', 'BiII'],
  ['Bill', 'biII'],
  ['Ian', 'lan'],
  ['Mo', 'rno'],
  ['Zoë', 'Zo\u0451'],
  ['Вера', 'Bepa'],
  ['Alice', 'A\u04cfice'],
  ['Alice', '\u0410\u04cf\u0456\u0441\u0435'],
  ['Mike', 'Mi\u043ae'],
  ['Mi\u043ae', 'Mike'],
  ['Mike', 'ᴍɪᴋᴇ'],
  ['Anna (2)', 'A\u03b7\u043fa (2)'],
  ['Иван', 'Ивaн'],
  ['Мила', 'Мuла'],
])('%s looks like %s', (held, name) => expect(looksLike(held, name)).toBe(true));

test.each([
  ['Ian', 'Lan'],
  ['Lan', 'Ian'],
  ['Zoë', 'Zoe'],
  ['Ada', 'Ada 2'],
  ['Ivan', 'Иван'],
  ['Tom', 'Том'],
  ['Маша', 'Даша'],
  ['Adam', 'Ada太'],
  ['DJ Olga', 'DJ Анна'],
  ['Mika', 'Mi\u043ae'],
  ['Lukasz', 'Łukasz'],
  ['Bot 10', 'Bot 11'],
])('%s does not look like %s', (held, name) => expect(looksLike(held, name)).toBe(false));

test('a reason keeps 200 characters, and shows where it was cut', () => {
  expect(tidyNote('🐉'.repeat(200))).toBe('🐉'.repeat(200));
  expect(tidyNote('🐉'.repeat(201))).toBe(`${'🐉'.repeat(199)}…`);
});

test('a name has 32 characters, however they are encoded', () => {
  expect([32, 33].map((length) => tidyName('𠮷'.repeat(length)) !== undefined)).toEqual([true, false]);
});

test.each([
  ' a b ',
  'http://192.0.2.5:8080/?invite=a%20b',
  'example.org/world/?name=Ada&invite=a+b#admin=secret',
  'Come and play: <https://example.org/?invite=a%20b> tonight',
])('the code in %j is found', (pasted) => expect(inviteCodeIn(pasted)).toBe('a b'));

test('a local address may be a gateway, and a public one is taken for a client', () => {
  const local = [
    '127.0.0.1',
    '::1',
    '172.17.0.1',
    '::ffff:192.168.65.1',
    '10.0.2.100',
    'fd00::1',
    'fe80::1',
    undefined,
  ];
  expect([...local, '192.0.2.7', '2001:db8::1'].filter((address) => isShared(networkOf(address)))).toEqual(local);
});

test('friends are sent to the address that leads off the machine', () => {
  const lan = (addresses: Record<string, string>, inContainer: boolean) =>
    lanAddresses(
      Object.fromEntries(
        Object.entries(addresses).map(([name, address]) => [
          name,
          [{ address, family: 'IPv4', internal: name === 'lo' } as never],
        ]),
      ),
      inContainer,
    );
  const laptop = {
    lo: '127.0.0.1',
    utun3: '100.64.0.9',
    'vEthernet (WSL)': '172.22.0.1',
    docker0: '172.17.0.1',
    Ethernet: '169.254.3.4',
    'Wi-Fi': '192.168.1.5',
  };
  expect(lan(laptop, false)).toEqual(['192.168.1.5', '100.64.0.9']);
  expect(lan({ eth0: '172.18.0.2' }, true)).toEqual([]);
  expect(lan({ eth0: '192.168.1.5' }, true)).toEqual(['192.168.1.5']);
});
