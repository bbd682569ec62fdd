// Safari cannot vibrate, and other browsers will only once the page has been touched.
export default function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}
