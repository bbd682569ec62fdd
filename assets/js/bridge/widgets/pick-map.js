// Lays the chosen picture under a map.
import { MAP_SIDE_PX, takePictures } from "../../keeping/pictures.js";

export default function pickMap(input, bridge) {
  takePictures(input, bridge, { side: MAP_SIDE_PX }, (picture, { width, height }) => {
    const { kind, id } = input.dataset;
    bridge.send("components.map.settings.set_picture", { kind, id, picture, width, height });
  });
}
