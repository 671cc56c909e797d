/* Lease, fence, resend and takeover: one GPU, two replicas, and two clients that each make one `allocate` call.
 *
 * There is no clock. A frozen replica, or a message that is late or lost, is a step that has not been taken yet.
 * test_protocol.py sets the bounds: the lease is taken TERMS times, and a client sends up to COPIES copies of a call.
 * Each NO_... switch cuts one safeguard. Dead variables are zeroed, so that they do not tell equal states apart.
 */

mtype = { one_holder, grant_is_logged, acts_once, refusal_is_true, refusal_is_final };
#ifdef ONLY
#define check(rule, fact) assert(rule != ONLY || (fact))
#else
#define check(rule, fact) assert(fact)
#endif

/* The log, like a replica's state, is a set of events. The allocation of client c can have two. */
#define GRANT(c)       (1 << (c))
#define RELEASE(c)     (4 << (c))
#define length(s)      ((s & 1) + (s >> 1 & 1) + (s >> 2 & 1) + (s >> 3 & 1))
#define holds(s, c)    ((s & (GRANT(c) | RELEASE(c))) == GRANT(c))
#define refuses(s, c)  ((s & RELEASE(c)) || !holds(s, c) && holds(s, 1 - c))  /* ledger/core/rules/granting.py */

mtype = { granted, refused, turned_away, unknown };
#define UNPINNED 255

typedef Append { byte expected_seq, adds };
typedef Call {
    byte pin[COPIES + 1];  /* by number, the copies on their way: the term that each is pinned to, or UNPINNED */
    byte sent, term;       /* the number of the latest copy, and the last term that the client heard of */
    bool waiting;          /* for the answer to the latest copy: it has hung up on the others */
    bool in_doubt;         /* an unpinned copy went unanswered */
    mtype reported
};

byte events, head_epoch, head_seq, head_holder;  /* No step reads the holder: a lease may always look expired. */
Append late[TERMS + 1];                          /* by epoch, the statement that a writer left on its way */
Call call[2];

/* ledger/log/append.py: FENCED_HEAD, and what the same statement writes if that matched. */
#ifdef NO_EPOCH_CHECK
#define in_term(epoch) true
#else
#define in_term(epoch) (head_epoch == (epoch))
#endif
#ifdef NO_SEQ_CHECK
#define passes_fence(epoch, base) in_term(epoch)
#else
#define passes_fence(epoch, base) (in_term(epoch) && head_seq == base)
#endif
inline write(base, event) {
    check(acts_once, !(events & event));
    check(refusal_is_final, !(event == GRANT(0) && call[0].reported == refused));
    check(refusal_is_final, !(event == GRANT(1) && call[1].reported == refused));
    events = events | event;
    head_seq = base + (event != 0);
    check(one_holder, !(holds(events, 0) && holds(events, 1)))
}

/* A statement runs at any time after it was sent, even if its writer is gone and another leads. */
#define it late[_pid + 1]
active [TERMS] proctype late_append() {
    do
    :: atomic { it.adds ->
        if :: passes_fence(_pid + 1, it.expected_seq) -> write(it.expected_seq, it.adds) :: else fi;
        it.expected_seq = 0; it.adds = 0 }
    od
}

/* ledger/client/exchange.py: sending. Any replica may get any copy, which covers api/http/dispatch.py's forwarding. */
#define me call[_pid % 2]
#define copies (_pid % 2 -> 1 : COPIES)  /* Each rule is about one call, so its rival need not resend too. */
active [2] proctype client() {
    do
    :: atomic { !me.reported && me.sent < copies ->
#ifndef NO_DOUBT
        me.in_doubt = me.in_doubt || me.waiting && !me.term;  /* Still waiting: a timeout, or `outcome_unknown`. */
#endif
        if :: skip :: head_epoch -> me.term = head_epoch fi;  /* The answer to another call may have named a term. */
        me.sent++; me.waiting = true; me.pin[me.sent] = (me.term -> me.term : UNPINNED) }
    od
}

/* ledger/client/exchange.py: client c gets the answer to copy n, which names the leader's term. */
inline answer(outcome) {
    if
    :: call[c].waiting && call[c].sent == n ->
        check(grant_is_logged, outcome != granted || events & GRANT(c));
        if
        :: outcome == turned_away -> call[c].term = epoch
        :: else ->
            call[c].reported = (outcome == refused && call[c].in_doubt -> unknown : outcome);
            call[c].sent = 0; call[c].term = 0; call[c].in_doubt = false
        fi;
        call[c].waiting = false
    :: skip  /* The answer is lost, or the client has hung up. */
    fi
}

/* A command is one step, from decision to answer. To stall in between is to decide later, or to lose the answer. */
active [2] proctype replica() {
    byte epoch, state, voided[2], c, n, pin, event;
    mtype verdict;
    do
#ifdef NO_CATCH_UP
    :: atomic { !epoch && head_epoch < TERMS -> state = events }  /* How far a standby followed matters only here. */
#endif
    :: atomic { !epoch && head_epoch < TERMS && (head_epoch || _pid % 2) ->  /* By symmetry, one goes first. */
        /* ledger/log/lease.py: `take`. A compare-and-set that loses changes nothing, so only the winner is a step. */
        head_epoch++; head_holder = _pid; epoch = head_epoch;
#ifndef NO_CATCH_UP
        state = events  /* ledger/replica/cluster_replica.py: `_lead` reads to the head that it fenced. */
#endif
       }
    :: atomic { epoch ->
        if :: c = 0 :: c = 1 fi;
        select(n : 0 .. COPIES);
        pin = call[c].pin[n];
#ifndef REPEAT_UNPINNED
        call[c].pin[n] = (pin == UNPINNED -> 0 : pin);  /* Only a pinned copy may arrive more than once. */
#endif
        if
        :: !n && holds(state, c) -> event = RELEASE(c)  /* A release, which may come at any time. */
        :: pin ->
            if  /* ledger/replica/calls.py: a copy of another term, or a void one, is turned away with no write. */
#ifndef NO_PIN_CHECK
            :: pin != UNPINNED && pin != epoch -> verdict = turned_away; goto reply
#endif
#ifndef NO_VOIDING
            :: n <= voided[c] -> verdict = turned_away; goto reply
#endif
            :: else
            fi;
            /* ledger/replica/group.py: `decide`. A resend of a grant that is held is granted, with no event. */
            verdict = (refuses(state, c) -> refused : granted);
            event = (refuses(state, c) || holds(state, c) -> 0 : GRANT(c));
            voided[c] = (verdict == refused || n > 1 -> n : voided[c])
        :: else -> goto next
        fi;
        if  /* ledger/replica/writer.py: `_commit`. Even a refusal is answered only once its append has committed. */
        :: passes_fence(epoch, length(state)) ->
            check(refusal_is_true, verdict != refused || refuses(events, c));
            write(length(state), event);
            state = state | event
        :: !passes_fence(epoch, length(state)) -> goto drop
        :: event ->  /* The outcome is unknown: the statement is still on its way, or its reply is lost. */
            late[epoch].expected_seq = length(state); late[epoch].adds = event;
#ifdef NO_WAIT
            answer(verdict);
#endif
            goto drop
        fi;
reply:  answer(verdict);
        goto next }
    :: atomic { epoch ->  /* A crash. ledger/replica/cluster_replica.py: `_write` drops as much if a commit fails. */
drop:   epoch = 0; state = 0; voided[0] = 0; voided[1] = 0;
next:   c = 0; n = 0; pin = 0; event = 0; verdict = 0 }
    od
}
