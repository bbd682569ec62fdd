// A stroke of the editor's brush: what is shown while it is made, and what Python is told of it.
const STEP = 0.2;

export class Stroke {
  /** Points are in squares and parts of a square. */
  constructor(surface, start) {
    Object.assign(this, { surface, points: [start], shape: surface.element.dataset.stroke });
  }

  /** A quick stroke reports few points, so a brush's trail is filled in between them. */
  reach(point) {
    const last = this.points.at(-1);
    const steps = Math.floor(Math.hypot(point[0] - last[0], point[1] - last[1]) / STEP);
    if (this.shape !== "squares") this.points[1] = point;
    else for (let step = 1; step <= steps; step++) this.points.push(last.map((at, axis) => at + ((point[axis] - at) * step) / steps));
    this.show();
  }

  get squares() {
    const squares = this.points.map((point) => point.map(Math.floor)).filter((square) => this.surface.holds(square));
    return [...new Map(squares.map((square) => [`${square}`, square])).values()];
  }

  show() {
    const { surface, shape, points } = this;
    if (shape === "squares") return surface.shade(this.squares);
    const snap = surface.element.dataset.snapping && shape !== "corner" ? Math.round : (at) => at;
    const [[x1, y1], [x2, y2]] = [points[0], points.at(-1)].map((point) => point.map(shape === "area" ? Math.floor : snap));
    const paths = {
      line: `M${x1} ${y1}L${x2} ${y2}`,
      box: `M${x1} ${y1}H${x2}V${y2}H${x1}Z`,
      area: `M${Math.min(x1, x2)} ${Math.min(y1, y2)}H${Math.max(x1, x2) + 1}V${Math.max(y1, y2) + 1}H${Math.min(x1, x2)}Z`,
      corner: `M${x2 - 3} ${y2}h6M${x2} ${y2 - 3}v6`,
    };
    surface.trace(paths[shape]);
  }

  send() {
    this.surface.send("paint", { squares: this.squares, points: this.points.map((point) => point.map((at) => Math.round(at * 100))) });
  }
}
