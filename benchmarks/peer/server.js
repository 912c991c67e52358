// boardgame.io with a two-seat card game of about the size of ours: node server.js PORT [DATABASE_URL]
const { Server, SocketIO } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [port, database] = process.argv.slice(2);

const cards = {
  name: "cards",
  disableUndo: true,
  setup: ({ random }) => {
    const deck = random.Shuffle(Array.from({ length: 55 }, (_, card) => card % 12));
    return { hands: [deck.splice(0, 6), deck.splice(0, 6)], deck, discards: [] };
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    swap: ({ G, playerID, random }, place) => {
      if (G.deck.length === 0) G.deck = random.Shuffle(G.discards.splice(0));
      G.discards.push(G.hands[playerID][place]);
      G.hands[playerID][place] = G.deck.pop();
    },
  },
  playerView: ({ G, playerID }) => ({ hand: G.hands[playerID], deck: G.deck.length, discards: G.discards }),
};

const db = database ? new PostgresStore(database, { logging: false }) : undefined;
// A table that waits for its turn answers no pings, and would be dropped in a slow round.
const transport = new SocketIO({ socketOpts: { pingInterval: 3600e3 } });
Server({ games: [cards], db, transport, origins: [] }).run({ port: { port: Number(port), host: "127.0.0.1" } });
