const CLOTHS = {
  stud: { alone: "green", shared: "blue" },
  "pai-gow": { alone: "red", shared: "violet" },
};

/** The felt's colour tells the kind of game. */
export const cloth = (family, seats) => CLOTHS[family][seats > 1 ? "shared" : "alone"];
