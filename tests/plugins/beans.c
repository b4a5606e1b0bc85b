/* A game in plain C: take one to three beans, and whoever takes the last wins. There is a bean for each face.
 * It has no search of its own, so the host's runs on it through the table.
 *
 * -DVERSION=n claims another version of the interface; -DCRASH and -DHANG go wrong as the library is loaded. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "surfboard.h"

#ifndef VERSION
#define VERSION SURFBOARD_ABI_VERSION
#endif

typedef struct {
    uint32_t beans, player;
} Heap;

__attribute__((constructor)) static void on_load(void) {
#if defined CRASH
    abort();
#elif defined HANG
    for (;;) {}
#endif
}

static SurfboardStatus put(SurfboardSink sink, const void *data, size_t length) {
    sink.write(sink.context, (SurfboardBytes){data, length});
    return SURFBOARD_OK;
}

static SurfboardStatus put_text(SurfboardSink sink, const char *text) { return put(sink, text, strlen(text)); }

static SurfboardStatus duplicate(const Heap *heap, void **copy) {
    *copy = malloc(sizeof *heap);
    if (!*copy) return SURFBOARD_FAILED;
    memcpy(*copy, heap, sizeof *heap);
    return SURFBOARD_OK;
}

/* The rules are just the first position. */
static SurfboardStatus open_game(const SurfboardCall *call, SurfboardRules *rules, uint32_t *players) {
    *players = 2;
    return duplicate(&(Heap){call->board->face_count, 0}, rules);
}

static SurfboardStatus start(SurfboardRules rules, uint64_t seed, SurfboardPosition *heap) { return duplicate(rules, heap); }

static SurfboardStatus copy(SurfboardRules rules, SurfboardPosition heap, SurfboardPosition *out) { return duplicate(heap, out); }

static void free_heap(SurfboardRules rules, SurfboardPosition heap) { free(heap); }

static SurfboardStatus key(SurfboardRules rules, SurfboardPosition heap, SurfboardSink out) { return put(out, heap, sizeof(Heap)); }

static SurfboardStatus turn(SurfboardRules rules, SurfboardPosition position, SurfboardTurn *out) {
    const Heap *heap = position;
    *out = (SurfboardTurn){heap->beans ? SURFBOARD_PHASE_MOVING : SURFBOARD_PHASE_OVER, heap->player};
    return SURFBOARD_OK;
}

static SurfboardStatus moves(SurfboardRules rules, SurfboardPosition position, SurfboardSink out) {
    const Heap *heap = position;
    const uint64_t all[] = {1, 2, 3};
    return put(out, all, sizeof *all * (heap->beans < 3 ? heap->beans : 3));
}

static SurfboardStatus play(SurfboardRules rules, SurfboardPosition position, uint64_t taken) {
    Heap *heap = position;
    *heap = (Heap){heap->beans - taken, 1 - heap->player};
    return SURFBOARD_OK;
}

static SurfboardStatus outcome(SurfboardRules rules, SurfboardPosition heap, SurfboardOutcome *out) {
    out->winners = 1u << (1 - ((Heap *)heap)->player);
    return SURFBOARD_OK;
}

static SurfboardStatus move_name(SurfboardRules rules, SurfboardPosition heap, uint64_t taken, SurfboardSink out) {
    char name[16];
    return put(out, name, snprintf(name, sizeof name, "take %d", (int)taken));
}

static SurfboardStatus view(SurfboardRules rules, SurfboardPosition heap, SurfboardSink out) {
    put_text(out, "{\"gestures\": [{\"move\": 1}, {\"move\": 2}, {\"move\": 3}], \"marks\": [");
    for (uint32_t face = 0; face < ((Heap *)heap)->beans; face++) {
        char mark[96];
        const char *format = "%s{\"mark\": \"piece\", \"face\": %u, \"shape\": \"stone\", \"color\": \"accent\"}";
        put(out, mark, snprintf(mark, sizeof mark, format, face ? "," : "", face));
    }
    return put_text(out, "]}");
}

static SurfboardStatus describe(SurfboardSink out) {
    return put_text(out, "{\"name\": \"beans\", \"entries\": [{\"name\": \"beans\", \"kind\": \"game\", \"title\": \"Beans\","
                         "\"needs\": {\"board\": true, \"surface\": true}}]}");
}

static const void *table(SurfboardBytes entry, SurfboardBytes name, uint32_t revision) {
    static const SurfboardGameTable game = {
        .open = open_game, .close = free, .start = start, .copy = copy, .free = free_heap, .key = key, .turn = turn,
        .moves = moves, .play = play, .outcome = outcome, .move_name = move_name, .view = view,
    };
    return revision == 1 && name.length == 4 && !memcmp(name.data, "game", 4) ? &game : NULL;
}

static void last_error(SurfboardSink out) { put_text(out, "out of memory"); }

const SurfboardPlugin *surfboard_entry(void) {
    static const SurfboardPlugin plugin = {VERSION, describe, table, last_error};
    return &plugin;
}
