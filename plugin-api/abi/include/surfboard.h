/* Surfboard's plugin interface. Made by cbindgen from src/lib.rs, whose first comment has the rules of ownership.
 * A plugin defines surfboard_entry; docs/plugins.md describes the JSON that it writes. */

#ifndef SURFBOARD_H
#define SURFBOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of the core: [`Plugin`], [`Bytes`], [`Sink`], [`Board`], [`Job`] and [`Call`].
#define SURFBOARD_ABI_VERSION 1

// What `twins` holds for a side on a rim.
#define SURFBOARD_NO_TWIN 4294967295

// `player` chooses a move.
#define SURFBOARD_PHASE_MOVING 0

// There are no more moves, but the result is not final until `player`, and perhaps others, have acted.
#define SURFBOARD_PHASE_SETTLING 1

#define SURFBOARD_PHASE_OVER 2

// The most players that a game may have.
#define SURFBOARD_MAX_PLAYERS 16

typedef uint32_t SurfboardStatus;

// Borrowed bytes. `data` may be null if `length` is 0.
typedef struct {
  const uint8_t *data;
  size_t length;
} SurfboardBytes;

// Takes a function's output. `write` copies and appends, and may be called any number of times, on the calling thread.
typedef struct {
  void *context;
  void (*write)(void *context, SurfboardBytes bytes);
} SurfboardSink;

typedef struct {
  // `ABI_VERSION`. The host reads nothing else until it has checked this.
  uint32_t abi_version;
  // Writes the JSON manifest: the plugin's name and its entries. It must be quick. Any thread.
  SurfboardStatus (*describe)(SurfboardSink manifest);
  // The table of that name and revision for an entry, or null. It lives as long as the process. Any thread.
  const void *(*table)(SurfboardBytes entry, SurfboardBytes name, uint32_t revision);
  // Writes the message of the last call on this thread that failed.
  void (*error)(SurfboardSink message);
} SurfboardPlugin;

// A valid board. A plain graph has no faces, and a call without a board has no vertices.
typedef struct {
  uint32_t vertex_count;
  uint32_t edge_count;
  uint32_t face_count;
  uint32_t side_count;
  // x, y and z of each vertex.
  const double *positions;
  // The two ends of each edge.
  const uint32_t *ends;
  // `face_count + 1` numbers: face f has the sides from `face_starts[f]` up to, but not including, the next start.
  const uint32_t *face_starts;
  // For each side, twice its edge, plus one if the face runs from the edge's second end to its first.
  const uint32_t *arrows;
  // For each side, the other side on its edge, or `NO_TWIN`.
  const uint32_t *twins;
  // The chart as JSON, or `null`.
  SurfboardBytes chart;
} SurfboardBoard;

// The host's side of some work. Its functions may be called from any thread until the work returns.
typedef struct {
  const void *context;
  // The only source of chance.
  uint64_t seed;
  // The bytes that the work may take. The host ends a job that takes more.
  uint64_t memory;
  // The threads that the work may keep busy.
  uint32_t threads;
  // Says what is being done, and how much of it from 0 to 1; negative if that is unknown.
  void (*progress)(const void *context, double fraction, SurfboardBytes stage);
  // Whether the job was cancelled or is out of time. Cheap; ask often, since the host ends a job that does not stop.
  bool (*should_stop)(const void *context);
  // The host's table of that name and revision, or null.
  const void *(*table)(const void *context, SurfboardBytes name, uint32_t revision);
} SurfboardJob;

// What an entry starts from. The host has checked the board against its needs and the arguments against its parameters.
typedef struct {
  const SurfboardBoard *board;
  // A JSON object with a string for each parameter that was given or has a default.
  SurfboardBytes arguments;
  const SurfboardJob *job;
} SurfboardCall;

// The table `analysis`, revision 1.
typedef struct {
  // Writes the JSON report. Any thread.
  SurfboardStatus (*run)(const SurfboardCall *call, SurfboardSink report);
} SurfboardAnalysisTable;

// A game's rules on one board. They never change, and any number of threads may use them at once.
typedef void *SurfboardRules;

// One position. It may move between threads, and one uses it at a time. It is freed before its rules.
typedef void *SurfboardPosition;

// Players are numbered from 0.
typedef struct {
  uint32_t phase;
  uint32_t player;
} SurfboardTurn;

// The host zeroes it before the call.
typedef struct {
  // Bit p is set if player p wins: several for a team, none in a draw.
  uint32_t winners;
  // The number of players if the game keeps scores, else 0.
  uint32_t score_count;
  double scores[16];
} SurfboardOutcome;

// The table `game`, revision 1. A move or an action is any 64-bit number that the game likes.
typedef struct {
  SurfboardStatus (*open)(const SurfboardCall *call, SurfboardRules *rules, uint32_t *players);
  void (*close)(SurfboardRules rules);
  // A puzzle scrambles itself by the seed.
  SurfboardStatus (*start)(SurfboardRules rules, uint64_t seed, SurfboardPosition *position);
  SurfboardStatus (*copy)(SurfboardRules rules, SurfboardPosition position, SurfboardPosition *copy);
  void (*free)(SurfboardRules rules, SurfboardPosition position);
  // Writes bytes that are equal for two positions only if play goes on alike from both.
  SurfboardStatus (*key)(SurfboardRules rules, SurfboardPosition position, SurfboardSink key);
  SurfboardStatus (*turn)(SurfboardRules rules, SurfboardPosition position, SurfboardTurn *turn);
  // Writes the legal moves as `uint64_t`s, at least one. Called only in `PHASE_MOVING`.
  SurfboardStatus (*moves)(SurfboardRules rules, SurfboardPosition position, SurfboardSink moves);
  // Called only with a legal move.
  SurfboardStatus (*play)(SurfboardRules rules, SurfboardPosition position, uint64_t chosen);
  // The result as it stands. Not called in `PHASE_MOVING`.
  SurfboardStatus (*outcome)(SurfboardRules rules, SurfboardPosition position, SurfboardOutcome *outcome);
  // Writes a name that no other legal move in the position has. Records of matches hold these names.
  SurfboardStatus (*move_name)(SurfboardRules rules, SurfboardPosition position, uint64_t chosen, SurfboardSink name);
  // Writes the JSON view: marks, the clicks that make each move, the actions on offer, the players' names.
  SurfboardStatus (*view)(SurfboardRules rules, SurfboardPosition position, SurfboardSink view);
  // Writes why a JSON list of clicked elements makes no move, or nothing. May be null.
  SurfboardStatus (*refusal)(SurfboardRules rules,
                             SurfboardPosition position,
                             SurfboardBytes clicks,
                             SurfboardSink reason);
  // Carries out an action that the view offers. May be null if it offers none.
  SurfboardStatus (*act)(SurfboardRules rules, SurfboardPosition position, uint32_t player, uint64_t action);
  // The action that an engine takes when `PHASE_SETTLING` waits for it. May be null if there is no such phase.
  SurfboardStatus (*advise)(SurfboardRules rules, SurfboardPosition position, uint64_t *action);
} SurfboardGameTable;

// The table `game-analyses`, revision 1: the entries that every game has, compiled into the game. Without it the host
// runs the same code through the `game` table.
typedef struct {
  // Writes the JSON report of the named analysis, such as `search`, from a position.
  SurfboardStatus (*run)(SurfboardRules rules,
                         SurfboardPosition position,
                         SurfboardBytes name,
                         SurfboardBytes arguments,
                         const SurfboardJob *job,
                         SurfboardSink report);
} SurfboardGameAnalysesTable;

// A tool's state. It may move between threads, and one uses it at a time.
typedef void *SurfboardTool;

// The table `tool`, revision 1.
typedef struct {
  // `stored` is the JSON that `view` last gave to be stored, after any edits of the board, or `null`.
  SurfboardStatus (*open)(const SurfboardCall *call, SurfboardBytes stored, SurfboardTool *tool);
  void (*close)(SurfboardTool tool);
  // Takes a JSON event: the pointer, a button or the passing of time.
  SurfboardStatus (*handle)(SurfboardTool tool, SurfboardBytes event);
  // Writes the JSON view: marks, buttons, and what to store in the document. It must be quick.
  SurfboardStatus (*view)(SurfboardTool tool, SurfboardSink view);
  // Writes the JSON report on the present state. It may be slow.
  SurfboardStatus (*report)(SurfboardTool tool, const SurfboardJob *job, SurfboardSink report);
} SurfboardToolTable;

#define SURFBOARD_OK 0

// The board or the parameters are at fault.
#define SURFBOARD_BAD_INPUT 1

// The job asked to stop before there was anything to report.
#define SURFBOARD_STOPPED 2

// The plugin is at fault.
#define SURFBOARD_FAILED 3

#endif  /* SURFBOARD_H */

#ifdef __cplusplus
extern "C"
#endif
const SurfboardPlugin *surfboard_entry(void);
