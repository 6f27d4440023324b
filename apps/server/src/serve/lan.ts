import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';

/** Those that lead only to this machine's own containers and virtual machines. */
const INNER_INTERFACE =
  /^(docker|podman|cni|br-|veth(?!ernet)|virbr|lx[cd]br|vboxnet|vmnet|vmware|virtualbox|vethernet \((wsl|default))/i;
const TUNNEL = /^(u?tun|tap|wg|tailscale|zt|zerotier|ppp)/i;
/** What Docker, Docker Desktop and Podman hand out by default. A container on the host's network has other addresses. */
const CONTAINER_RANGES = ['172.16.0.0/12', '192.168.65.0/24', '10.88.0.0/15', '10.0.2.0/24'];

const isInContainer = (): boolean => existsSync('/.dockerenv') || existsSync('/run/.containerenv');

/** The addresses at which other machines may reach this one, the likeliest first. */
export function lanAddresses(interfaces = networkInterfaces(), inContainer = isInContainer()): string[] {
  const hidden = ['169.254.0.0/16', ...(inContainer ? CONTAINER_RANGES : [])].map((range) =>
    ipaddr.IPv4.parseCIDR(range),
  );
  return Object.entries(interfaces)
    .filter(([name]) => !INNER_INTERFACE.test(name))
    .toSorted(([a], [b]) => Number(TUNNEL.test(a)) - Number(TUNNEL.test(b)))
    .flatMap(([, addresses = []]) => addresses)
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map(({ address }) => address)
    .filter((address) => !hidden.some((range) => ipaddr.IPv4.parse(address).match(range)));
}
