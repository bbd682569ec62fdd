// Which addresses a table may send packets to: those that exist only on a local network.
const OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
const NAMED = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.local$/;
const BLOCKS = [
  new RegExp(`^10(\\.${OCTET}){3}$`),
  new RegExp(`^172\\.(1[6-9]|2\\d|3[01])(\\.${OCTET}){2}$`),
  new RegExp(`^192\\.168(\\.${OCTET}){2}$`),
  /^f[cd][\da-f]{2}(:[\da-f]{0,4}){2,7}$/,
];

const blockOf = (address) => BLOCKS.findIndex((block) => block.test(address));

/** A browser that may not use the camera hides its address behind a multicast DNS name. */
export const isNamed = (address) => NAMED.test(address);

export const isLocal = (address) => isNamed(address) || blockOf(address) >= 0;

/** The addresses among these sockets, without the names. A socket is `[address, port]`. */
export const numbered = (sockets) => [...new Set(sockets.map(([address]) => address).filter((address) => !isNamed(address)))];

/** Their sockets that may share a network with ours. A packet for any other would be handed to the router. */
export function inReach(theirs, ours) {
  const blocks = numbered(ours).map(blockOf);
  return theirs.filter(([address]) => isNamed(address) || !blocks.length || blocks.includes(blockOf(address)));
}

/** Whether two devices' addresses suggest two networks. A large network looks the same, so this only words a failure. */
export function lookApart(theirs, ours) {
  const [here, there] = [ours, theirs].map((sockets) => numbered(sockets).flatMap((address) => address.match(/^.*\./) ?? []));
  return here.length > 0 && there.length > 0 && !here.some((network) => there.includes(network));
}
