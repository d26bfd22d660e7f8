from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from .board cimport COUNTED, IMPOSSIBLE, OVER_BUDGET, Box, Edge, Node, need_of, parts_of
from .memory cimport allocate_unset, reserve

cdef enum:
    BUDGET_A_CELL = 100  # for each component, once the joint budget is spent
    SMALL_COMPONENT = 48  # boxes; larger components are worth trying several orders for
    NARROW = 64  # an order that costs less than this for each box is good enough
    WIDE = 20_000  # one that costs this for each box pays for trying one more start
    MOST_ORDERED = 150_000  # boxes, over all those further starts
    FEW_STATES = 12  # are quicker looked through than looked up
    SLOTS_A_WORD = 16

cdef struct ClueOrder:
    int room  # cells not yet swept
    int slot  # its four bits in a state, or -1 until the sweep reaches it
    int box_count
    int boxes[8]

cdef struct SweepStep:
    int box
    int slots[8]  # for each of the box's clues
    uint8_t room[8]  # cells it has after this box
    uint8_t opening[8]  # its need, where this box is its first

cdef struct Order:
    SweepStep* steps
    int slot_count
    int last_clue
    double cost
    int starts  # 1; or the number of needs, from 0 up, that the first clue may have
    int open_slot  # that clue's


cdef int order_from(
    Board* b, Sweeper* sweeper, Component* part, int clue, Order* order
) except -1 nogil:
    """Order the boxes from `clue` on, always finishing the open clue with the fewest cells left."""
    cdef int count = part.clue_count
    cdef ClueOrder* clues = <ClueOrder*>reserve(
        &sweeper.clue_orders, count * (sizeof(ClueOrder) + 2 * sizeof(int)) + part.box_count
    )
    cdef int* open_clues = <int*>(clues + count)
    cdef int* free_slots = open_clues + count
    cdef uint8_t* placed = <uint8_t*>(free_slots + count)
    cdef int i, j, kept, open_count = 0, free_count = 0
    cdef ClueOrder* touched
    cdef Box* box
    cdef SweepStep* step = <SweepStep*>reserve(&sweeper.steps, part.box_count * sizeof(SweepStep))
    order[0] = Order(step, 0, 0, 0.0, 1, 0)
    for i in range(count):
        clues[i].room, clues[i].slot, clues[i].box_count = b.at[part.clues[i]].hidden_near, -1, 0
    for i in range(part.box_count):
        placed[i] = False
        for j in range(part.boxes[i].clue_count):
            touched = &clues[part.boxes[i].clues[j]]
            touched.boxes[touched.box_count] = i
            touched.box_count += 1
    while clue >= 0:
        order.last_clue = clue
        for i in range(clues[clue].box_count):
            if placed[clues[clue].boxes[i]]:
                continue
            step.box = clues[clue].boxes[i]
            placed[step.box] = True
            box = &part.boxes[step.box]
            for j in range(box.clue_count):
                touched = &clues[box.clues[j]]
                step.opening[j] = 0
                if touched.slot < 0:
                    if free_count:
                        free_count -= 1
                        touched.slot = free_slots[free_count]
                    else:
                        touched.slot = order.slot_count
                        order.slot_count += 1
                    step.opening[j] = need_of(b, part.clues[box.clues[j]])
                    open_clues[open_count] = box.clues[j]
                    open_count += 1
                touched.room -= box.size
                step.slots[j], step.room[j] = touched.slot, touched.room
            step += 1
        clue, kept = -1, 0
        for i in range(open_count):
            j = open_clues[i]
            if clues[j].room == 0:
                free_slots[free_count] = clues[j].slot
                free_count += 1
                continue
            open_clues[kept] = j
            kept += 1
            if clue < 0 or clues[j].room < clues[clue].room:
                clue = j
        open_count = kept
        order.cost += <double>(<uint64_t>1 << min(open_count, 60))
    return 0


cdef int choose_order(Board* b, Sweeper* sweeper, Component* part, Order* order) except -1 nogil:
    cdef int attempt, start, more, best_start = 0
    cdef double best_cost
    order_from(b, sweeper, part, 0, order)
    if part.box_count <= SMALL_COMPONENT:
        return 0
    best_cost = order.cost
    for attempt in range(1, 12):
        # Where one sweep ends is a far end of the component, which is a good place to start.
        start = order.last_clue if attempt % 2 else part.clue_count * attempt // 12
        if best_cost < NARROW * part.box_count:
            break
        order_from(b, sweeper, part, start, order)
        if order.cost < best_cost:
            best_cost, best_start = order.cost, start
    more = min(part.clue_count, MOST_ORDERED // part.box_count)
    for attempt in range(more):
        if best_cost < <double>WIDE * part.box_count * (attempt + 1):
            break
        start = <int64_t>attempt * 7919 % part.clue_count  # a prime scatters the starts
        order_from(b, sweeper, part, start, order)
        sweeper.work += part.box_count
        if order.cost < best_cost:
            best_cost, best_start = order.cost, start
    return order_from(b, sweeper, part, best_start, order)


cdef inline int find_state(
    int* table, int mask, uint64_t* keys, int words, int count
) noexcept nogil:
    """The index of the state just written after the first `count` keys: `count` if it is new."""
    cdef uint64_t* key = keys + <size_t>count * words
    cdef uint64_t* other
    cdef uint64_t digest = 0
    cdef int w, place
    for w in range(words):
        digest = mix(digest + key[w])
    place = digest & mask
    while table[place]:
        other = keys + <size_t>(table[place] - 1) * words
        w = 0
        while w < words and other[w] == key[w]:
            w += 1
        if w == words:
            return table[place] - 1
        place = (place + 1) & mask
    table[place] = count + 1
    return count


cdef struct Layering:  # one box's step from a layer of states to the next
    uint64_t* keys
    uint64_t* next_keys
    int first  # the node of the first state
    int count
    Edge* edges  # where the next one goes


cdef inline int fill_narrow(Layering* layer, Box* box, SweepStep* step) noexcept nogil:
    """Write the edges and the next states, where they are few and a word each. Returns how many."""
    cdef uint64_t key, next_key, opening = 0, mine = 0
    cdef int j, s, need, fewest, most, mines, target, next_count = 0
    for j in range(box.clue_count):
        opening += <uint64_t>step.opening[j] << 4 * step.slots[j]
        mine += <uint64_t>1 << 4 * step.slots[j]
    for s in range(layer.count):
        key, fewest, most = layer.keys[s] + opening, 0, box.size
        for j in range(box.clue_count):
            need = key >> 4 * step.slots[j] & 15
            fewest, most = max(fewest, need - <int>step.room[j]), min(most, need)
        for mines in range(fewest, most + 1):
            layer.next_keys[next_count] = next_key = key - mines * mine
            target = 0
            while layer.next_keys[target] != next_key:
                target += 1
            next_count += target == next_count
            layer.edges[0] = Edge(layer.first + s, layer.first + layer.count + target, mines)
            layer.edges += 1
    return next_count


cdef int fill_wide(
    Sweeper* sweeper, Layering* layer, Box* box, SweepStep* step, int words
) except -1 nogil:
    """The same for any number of states, of any length."""
    cdef int j, s, w, need, fewest, most, mines, target, next_count = 0, mask = 15
    cdef uint64_t* key
    cdef uint64_t* next_key
    while <size_t>mask < <size_t>layer.count * (box.size + 1) * 3 // 2:
        mask = 2 * mask + 1
    cdef int* table = <int*>reserve(&sweeper.table, (<size_t>mask + 1) * sizeof(int))
    memset(table, 0, (<size_t>mask + 1) * sizeof(int))
    for s in range(layer.count):
        key = layer.keys + <size_t>s * words
        fewest, most = 0, box.size
        for j in range(box.clue_count):
            key[step.slots[j] >> 4] += <uint64_t>step.opening[j] << (step.slots[j] & 15) * 4
            need = key[step.slots[j] >> 4] >> (step.slots[j] & 15) * 4 & 15
            fewest, most = max(fewest, need - <int>step.room[j]), min(most, need)
        for mines in range(fewest, most + 1):
            next_key = layer.next_keys + <size_t>next_count * words
            for w in range(words):
                next_key[w] = key[w]
            if mines:
                for j in range(box.clue_count):
                    next_key[step.slots[j] >> 4] -= <uint64_t>mines << (step.slots[j] & 15) * 4
            target = find_state(table, mask, layer.next_keys, words, next_count)
            next_count += target == next_count
            layer.edges[0] = Edge(layer.first + s, layer.first + layer.count + target, mines)
            layer.edges += 1
    return next_count


cdef int build_graph(Sweeper* sweeper, Component* part, Order* order) except -1 nogil:
    """Fill the sweeper with the edges, dead ends included. Returns the status."""
    cdef int i, next_count, words = order.slot_count // SLOTS_A_WORD + 1
    cdef size_t most_states
    cdef Layering layer
    cdef Box* box
    memset(reserve(&sweeper.keys, order.starts * words * 8), 0, order.starts * words * 8)
    for i in range(order.starts):
        (<uint64_t*>sweeper.keys.data)[i * words] = <uint64_t>i << 4 * order.open_slot
    layer.first, layer.count, part.edge_count = 0, order.starts, 0
    for i in range(part.box_count):
        box = &part.boxes[i]
        box.first_edge = part.edge_count
        most_states = <size_t>layer.count * (box.size + 1)
        if <int64_t>(part.edge_count + most_states) * words > sweeper.budget:
            return OVER_BUDGET
        reserve(&sweeper.edges, (part.edge_count + most_states) * sizeof(Edge))
        layer.edges = <Edge*>sweeper.edges.data + part.edge_count
        layer.keys = <uint64_t*>sweeper.keys.data
        layer.next_keys = <uint64_t*>reserve(&sweeper.next_keys, most_states * words * 8)
        if words == 1 and layer.count <= FEW_STATES:
            next_count = fill_narrow(&layer, box, &order.steps[i])
        else:
            next_count = fill_wide(sweeper, &layer, box, &order.steps[i], words)
        part.edge_count = layer.edges - <Edge*>sweeper.edges.data
        if next_count == 0:
            return IMPOSSIBLE
        layer.first, layer.count = layer.first + layer.count, next_count
        sweeper.keys, sweeper.next_keys = sweeper.next_keys, sweeper.keys
    part.node_count = layer.first + 1  # every clue is met by now, so the last layer is one state
    return COUNTED


cdef void turn_round(Component* part, Edge* edges, int* useful) noexcept nogil:
    """The same graph from its other end, so that its starts become its last nodes."""
    cdef int i, j, last = part.node_count - 1
    for i in range(part.box_count):
        part.boxes[i].first_edge = part.edge_count - last_edge(part, i)
    for i in range(part.box_count // 2):
        j = part.box_count - 1 - i
        part.boxes[i], part.boxes[j] = part.boxes[j], part.boxes[i]
    for i in range((part.edge_count + 1) // 2):
        j = part.edge_count - 1 - i
        edges[i], edges[j] = (
            Edge(last - edges[j].target, last - edges[j].source, edges[j].mines),
            Edge(last - edges[i].target, last - edges[i].source, edges[i].mines),
        )
    for i in range(part.node_count // 2):
        useful[i], useful[last - i] = useful[last - i], useful[i]


cdef int keep_paths(Sweeper* sweeper, Component* part, int starts, int* ends) except -1 nogil:
    """Copy the edges that lead to the end, and find the ranges of mines. Returns the status.

    If `ends` is given, the graph is turned round, and it gets the node that each start became.
    """
    cdef Edge* edges = <Edge*>sweeper.edges.data
    cdef int* index = <int*>reserve(&sweeper.kept_nodes, part.node_count * sizeof(int))
    cdef int i, e, first, kept = 0, node_count = 0
    cdef int64_t size = 0, work = 0
    cdef Edge edge
    cdef Box* box
    cdef Node* source
    cdef Node* target
    memset(index, 0, part.node_count * sizeof(int))
    index[part.node_count - 1] = True
    for e in range(part.edge_count - 1, -1, -1):
        index[edges[e].source] |= index[edges[e].target]
        kept += index[edges[e].target]
    if ends != NULL:
        turn_round(part, edges, index)
    for i in range(part.node_count):
        node_count += index[i]
        index[i] = node_count - 1 if index[i] else -1
    for i in range(starts if ends != NULL else 0):
        ends[i] = index[part.node_count - 1 - i]
    free(part.edges)
    free(part.nodes)
    part.edges, part.nodes = NULL, NULL
    part.edges = <Edge*>allocate_unset(kept, sizeof(Edge))
    part.nodes = <Node*>allocate_unset(node_count, sizeof(Node))
    part.nodes[0] = Node(0, 0, 0)
    for i in range(1, node_count):
        part.nodes[i] = Node(INT_MAX, 0, 0)
    kept = 0
    for i in range(part.box_count):
        box = &part.boxes[i]
        first, box.first_edge = box.first_edge, kept
        box.fewest, box.most = box.size, 0
        for e in range(first, last_edge(part, i)):
            edge = Edge(index[edges[e].source], index[edges[e].target], edges[e].mines)
            if edge.source | edge.target < 0:
                continue
            part.edges[kept] = edge
            kept += 1
            source, target = &part.nodes[edge.source], &part.nodes[edge.target]
            target.fewest = min(target.fewest, source.fewest + edge.mines)
            target.most = max(target.most, source.most + edge.mines)
            box.fewest, box.most = min(box.fewest, edge.mines), max(box.most, edge.mines)
            work += source.most - source.fewest + 1
    part.edge_count, part.node_count, part.has_ranges = kept, node_count, True
    end_at(part, node_count - 1)
    for i in range(node_count):
        part.nodes[i].offset = <int>size
        size += part.nodes[i].most - part.nodes[i].fewest + 1
    if max(work, size) > sweeper.budget:
        return OVER_BUDGET
    part.way_count = <int>size
    return COUNTED


cdef int sweep_in_order(Sweeper* sweeper, Component* part, Order* order, int* ends) except -1 nogil:
    cdef Box* boxes = <Box*>reserve(&sweeper.unordered_boxes, part.box_count * sizeof(Box))
    cdef int i
    memcpy(boxes, part.boxes, part.box_count * sizeof(Box))
    for i in range(part.box_count):
        part.boxes[i] = boxes[order.steps[i].box]
    part.status = build_graph(sweeper, part, order)
    sweeper.work += part.edge_count + 8 * part.cell_count
    part.cost = part.edge_count
    if part.status == COUNTED:
        part.status = keep_paths(sweeper, part, order.starts, ends)
        part.cost += part.way_count
    part.swept = True
    return part.status


cdef int sweep(Board* b, Sweeper* sweeper, Component* part) except -1 nogil:
    """Build the component's graph, once. Precondition: not broken. Returns the status."""
    cdef Order order
    if part.swept:
        return part.status
    choose_order(b, sweeper, part, &order)
    return sweep_in_order(sweeper, part, &order, NULL)


cdef int sweep_open(
    Board* b, Sweeper* sweeper, Component* part, int clue, int* ends
) except -1 nogil:
    """One graph for every need that a clue could have. False if it would be too wide.

    The sweep starts at the clue, once for each need, and those states soon merge. Turned round,
    the graph differs only in where it ends: `ends` gets the node for each need, or -1.
    Precondition: not swept nor broken.
    """
    cdef Order order
    cdef int i = 0, start = 0
    while part.clues[start] != clue:
        start += 1
    order_from(b, sweeper, part, start, &order)
    if order.cost > NARROW * max(part.box_count, SMALL_COMPONENT):
        return False
    while part.boxes[order.steps.box].clues[i] != start:
        i += 1
    order.starts, order.open_slot = b.at[clue].hidden_near + 1, order.steps.slots[i]
    order.steps.opening[i] = 0
    for i in range(order.starts):
        ends[i] = -1
    return sweep_in_order(sweeper, part, &order, ends) != OVER_BUDGET


cdef int sweep_all(Board* b, Sweeper* sweeper) except -1 nogil:
    """Returns the worst status. Past their joint budget, only cheap components are counted."""
    cdef int64_t usual = sweeper.budget, left = sweeper.joint_budget
    cdef int p, status = COUNTED
    cdef Component* part
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if not part.swept:
            sweeper.budget = usual if left > 0 else min(usual, BUDGET_A_CELL * part.cell_count)
            sweep(b, sweeper, part)
            sweeper.budget = usual
        if part.status == IMPOSSIBLE:
            return IMPOSSIBLE
        if part.status == OVER_BUDGET:
            status = OVER_BUDGET
        left -= part.cost
    return status


cdef void destroy_sweeper(Sweeper* sweeper) noexcept nogil:
    free(sweeper.clue_orders.data)
    free(sweeper.steps.data)
    free(sweeper.unordered_boxes.data)
    free(sweeper.keys.data)
    free(sweeper.next_keys.data)
    free(sweeper.table.data)
    free(sweeper.edges.data)
    free(sweeper.kept_nodes.data)
