import { anyOf, type Terms } from '../terms.ts';
import type { Signs } from './signs.ts';

const CHANGE: Terms = anyOf(`add, build, create, implement, make, write, fix, repair, correct, change, update, edit
  modify, remove, delete, drop, rename, replace, swap, move, refactor, redesign, rewrite, rework, rebuild, restructure
  extract, split, merge, convert, migrate, port, upgrade, bump, introduce, support, enable, disable, allow, prevent
  set, put, wire, hook up, integrate, install, configure, develop, design, generate, draft, document, translate
  improve, optimi[sz]e, speed up, harden, tighten, simplify, clean up, tidy, reduce, increase, lower, raise, extend
  expose, hide, display, render, persist, store, save, send, emit, return, throw, validate, sanitize, escape, encrypt
  patch, resolve, solve, revert, restore, apply, switch, turn, use, adopt, insert, append, include, attach, adjust
  tweak, polish, restyle, unify, standardi[sz]e, locali[sz]e, redo, scaffold, ship, let(?! me), ensure, enforce, get rid of
  whip up, knock out, code up, cover, limit, sort, filter, paginate, retry, redirect, wrap, scrap, discard, abandon
  ditch, start (?:over|again|afresh|from scratch), give (?:users|admins|customers), show ~ (?:on|in|next to|when) (?:the|a|each)`);
const NOT: Terms = `(?:don'?t|do not|no need to|never|without|needn'?t|not|rather than|instead of|won'?t)`;
const TICKETS: Terms = `(?:issues?|tickets?|findings|a report|a list|bugs|backlog items|notes)`;
const FILE: Terms = `(?:file|log|open|raise|create|leave|write(?: up)?|record|report|list|note)`;
const WHOLE: Terms = `(?:repo|repository|codebase|code ?base|code|project|product|app|application|system|thing|site|service|lot|stack)`;
const HELPERS: Terms = `(?:sub-? ?agents?|workers?|other agents?|another agent|helpers?)`;
const CEREMONY: Terms = `(?:trellis|tasks?|task flow|ceremony|planning|plan|process|interview|workflow|formalities|paperwork|questions)`;

export const en: Signs = {
  conjunction: `and then, and, then, but, so, because, however`,
  leadIn: `^${anyOf(`please, pls, kindly, just, now, ok(?:ay)?, hey, hi, also, first, next, actually, maybe, quickly, simply
    alright, right, well, only, temporarily, for now, let'?s, let us, go ahead, (?:can|could|would|will) (?:you|we), you (?:can|may|should)
    (?:would you |do you )?mind, (?:i|we)(?: want| need| would like|'d like| have)(?: you)? to, we should, (?:it's )?time to, help me, try to`)}`,
  negated: `(?:don'?t|do not|no need to|never(?! mind)|needn'?t|i'?m not asking|rather than|instead of) .{0,200}, ^(?:not|no) (?!more).{0,200}`,
  question: `\\w{0,40} ?\\?$, ^(?:so |and |hey |ok )?(?:what|what's|whats|which|where|where's|why|how|how's|who|who's|when (?:will|did|does|is)|is|are|was|were|did|does|has|have (?:we|you|they|any)|any|anything|am i)
    (?:tell|show|remind) me (?:what|which|where|why|how|whether|if|who), let me know, (?:want|like) to know, i wonder, check (?:if|whether|what|how far)`,
  politeness: `(?:can|could|would|will) you(?! (?:tell|show|let me|remind)), (?:can|could|shall) we, mind, how about, why don'?t, why not`,
  filler: `the, an?, this, that, these, those, it, its, it's, them, all, every, everything, any, anything, of, for, to, on, in, at, up
    down, off, with, from, about, regarding, re, concerning, around, as, now, right, away, please, pls, thanks, just, my, our, your, we
    you, i, me, us, is, are, am, be, do, doing, what, what's, whatever, you're, there, here, one, thing, things, stuff, side, topic, matter, area
    aspects?, front, related, wise, issues?, question, current(?:ly)?, moment, while, bit, second, sec, minute, immediately, again, back
    temporarily, until, till, today, tonight, tomorrow, morning, next, hours?, minutes?, days?, \\d{1,4}[hms]?, two, three, half, yet, still, so, ok
    going, running, active, rest, further, notice, say, get, lunch, earlier, before, other, whole, entire, and, or, where, were, was, hmm
    maybe, perhaps, situation, business, bits?, story, part, some, kind, sort, like, um, quick, really, hello, week, weekend, [a-z]{3,6}day, new, nope, wait, both, more
    subject, working, respect, regards?, terms, point, note`,
  ours: `runs?, waves?, agents?, lanes?, plans?, tasks?, jobs?, work, sweeps?, probes?, patrols?, labs?, loops?, babysit(?:ting|s|ters?)?
    overrides?, gates?, autonomy, advis[eo]r, workers, scout, dossiers?, espalier, automation, execution, session, activity, r[0-9a-f]{6,12}`,
  product: `buttons?, screens?, pages?, endpoints?, components?, features?, functions?, fields?, columns?, forms?, modal, dialog, badge
    icon, menu, widget, banner, labels?, toggle, links?, bar, api, users?, customers?, video, player, playback, uploads?, downloads?, animation, cron
    class, method, module, table, database, queue, server, readme, docs, infinite, from [a-z]{2,20}ing, should, whenever, on (?:error|failure)`,
  earlier: `yesterday, earlier, last (?:time|night), left off`,
  perspective: `security, vulnerabilit(?:y|ies), xss, csrf, injection, auth(?:entication|orization|orisation|z|n)? (?:holes|gaps|flaws), privacy
    performance, perf, latency, speed, memory(?: leaks?| usage| use)?, leaks?, bottlenecks?, n\\+1, bundle size, scalability, efficiency, load times?
    accessibility, a11y, wcag, contrast, screen readers?, keyboard navigation, ux, ui, usability, user experience, responsiveness
    architecture, design, layering, coupling, structure, maintainability, readability, complexity, duplication, dead code, tech(?:nical)? debt
    concurrency, race conditions?, races, deadlocks?, thread.safety, consistency, naming, conventions, error.handling, (?:handle|handling) (?:errors|failures)
    reliability, resilience, robustness, stability, (?:test )?coverage, test quality, tests, testing, flakiness, type.safety, typing, i18n
    internationali[sz]ation, locali[sz]ation, seo, observability, logging, dependencies, licen[sc](?:es|ing), documentation, data integrity
    validation, compatibility, compliance, edge cases, permissions, access control, secrets, caching, code smells?
    test suite, boundaries, modularity, abstractions?, circular (?:imports|dependencies), locking, locks, transactions?, queries, indexes, throughput, under load
    cpu, startup time, render(?:ing)? (?:time|cost), sql, owasp, attack surface, hardening, authori[sz]ation, authentication, pii, encryption, aria, focus order
    mobile layout, visual design, copy, code style, testability, extensibility, portability, correctness, timeouts, retries, fault.tolerance, monitoring, cves?, idempotency`,
  symptom: `slow(?:er|ness|ly)?, sluggish, laggy, fast enough, (?:in)?secure, (?:un)?safe, vulnerable, exploitable, (?:in)?accessible, leak(?:ing|y)
    (?:in)?consistent(?:ly)?, inconsistencies, flaky, racy, confusing, hard to use, (?:un)?maintainable, scales?, (?:in)?efficient
    janky, jank, stutter(?:s|ing|y)?, heavy, bloated, wastes?, wasteful, clunky, awkward, unintuitive, fragile, brittle, messy, tangled, outdated, exposed, hackable, performant, usable, well.tested`,
  criterion: `whether, (?:see|check|look|find out|figure out) (?:if|where|how well), how (?:well|good|healthy|solid|robust|clean)`,
  breadth: `(?:whole|entire|full|complete) ${WHOLE}, everything, everywhere, anywhere, across the (?:board|${WHOLE}), overall, in general, generally
    (?:every|all|any) ~ (?:angles?|aspects?|perspectives?|dimensions?|fronts|areas|corners?|sides|respects), top.to.bottom, end.to.end, all.round
    (?:repo|project|app|codebase|product).wide, comprehensive(?:ly)?, thorough(?:ly)?, full, general, broad, holistic, all over, inside (?:and )?out
    (?:before|ahead of|prior to) ~ (?:release|launch|ship|shipping|go(?:ing)? live|releasing), pre-?(?:release|launch|ship), all (?:of )?(?:the|our) code
    the (?:codebase|repo|repository)
    the lot, all of it, no stone, every (?:nook|inch|part|module|file|screen|page), front to back, head to toe, wall.to.wall, (?:all|any) (?:the |kinds of |sorts of )?(?:problems|issues), as a whole, company-wide, global`,
  pull: `prs?, pull.requests?, merge requests?, pull/\\d{1,9}`,

  build: `^${CHANGE}(?! sure| a (?:pass|sweep|list)| (?:status|quality|times?|performance)$), ^throw ~ (?:away|out)
    ^(?:i|we)(?: want| need| would like|'d like| could use) (?:an?|some|the|users)(?! ~ (?:audit|review|check|sweep|look|update|assessment|opinion)(?:$| (?:of|on|at|for|before)))
    (?:should|must|needs? to|ought to) (?:be able to|show|display|have|return|support|stop|pause|resume|continue)
    ^(?:find|search) and replace, ^(?:un)?check ~ by default, (?<!what )(?<!that )needs (?:an?|some|to|more)(?! (?:look|review|check|audit|second))
    ^have the ~ (?:skip|show|send|return|use), (?:great|nice|good|handy) (?:if|to have)`,
  followUp: `(?:fix|repair|address|resolve|clean up|correct|patch|deal with|sort out)(?:ing)? (?:up )?(?:what(?:ever)?|any(?:thing)?|everything|all that) (?:[a-z']{1,12} ){0,2}(?:find|found|turns? up|comes? up|wrong|broken|spot|see)
    (?<=and |then )(?:fix|repair|address|resolve) (?:them|(?:any|the|all) (?:problems|issues|findings)|as you go|problems|issues)
    (?<=and |then |[,.;] )${FILE} (?:me |up )?(?:the |some )?${TICKETS}
    write (?:them|it|those) up, (?:turn|put|file|log) (?:them|those|the findings) (?:into|in|as) ${TICKETS}`,
  diagnosis: `check(?:s|ing|-?up)?, (?:re-?|double-)check, look(?:ing)? (?:at|into|over|for|through|around), (?:take|taking|have|having|give) ~ (?:look|peek|glance|once-over)
    investigat(?:e|ion), examine, inspect(?:ion)?, review, audit, assess(?:ment)?, evaluate, analy[sz]e, analysis, diagnose, probe, scan, survey, vet, profile
    dig (?:in|into|around), go (?:over|through), comb, hunt, find, search for, spot, identify, uncover, track down, figure out, see (?:if|whether|what|how|why)
    poke, scrutini[sz]e, verify, pass over, pass, eyes on, worr(?:y|ied|ies|ying), concern(?:ed|s)?, nervous, uneasy, anxious, suspect, suspicious, afraid, doubts?
    not (?:sure|confident|convinced), bother(?:s|ing) me, fishy, smells?, (?:feels?|seems?|looks?|is|'s|acting) (?:a bit |kind of |a little )?(?:off|wrong|odd|weird|strange|funny|shaky|sketchy|dodgy)(?! by| when| after| on| in)
    something(?:'s| is| isn't)? (?:off|wrong|up|not right|right|weird|odd), (?:might|may|could) (?:be|have) ~ (?:problems?|issues?|leaks?|holes?)
    list ~ (?:problems|issues|risks|gaps), point out, (?:doesn't|does not) (?:feel|seem|look) right, bad feeling
    (?:sanity|spot|cross)-check, once-over, look$, hunch, gut feeling, ^see where, ^tell me (?:if|whether), find out, sniff, eyeball, critique, appraise, study, explore
    kick the tires, stress.test, pen-?test, weigh in, second opinion, your (?:take|opinion|thoughts), what do you think, shake out, flush out, ^surface, ^measure, ^test
    something(?:'s| is| seems| feels| looks) ~ (?:broken|off|wrong), (?:feels?|seems?|looks?) ~ (?:slow|sluggish|janky|laggy|clunky|insecure|fragile), bugs me, wary, scares? me, unsure`,
  sweep: `^sweep, (?:do|run|start|give) ~ sweep, take stock, stock-?tak(?:e|ing), ^inventory, (?:take|do) ~ inventory, health.?check, spring.clean(?:ing)?
    (?:release|launch).readiness, ready (?:to|for) (?:ship|release|launch|production), final (?:check|pass|review|once-over)`,
  status: `^(?:(?:the|current|run|overall|quick) ){0,2}(?:status|progress|state)(?: (?:update|report|check|please|pls)){0,2}$, sitrep, catch me up, fill me in, up to speed
    ^(?:show|tell|give|get|list|display|print|report|summari[sz]e|check|need|want) (?:(?:me|us|on|of|the|an?|all|your|our|any|current|latest|quick|overall|active|running|open|pending|remaining|paused|run|run's) ){0,5}(?:status|progress|state|update|runs|overrides|dossiers|lanes|agents|tasks|rundown|situation)(?! (?:bar|badge|page|code|field|column|of (?:each|an?)|in|on the))
    where (?:things|we) (?:stand|are), update me, (?:status|progress) (?:update|report)$`,
  state: `status, progress, state, running, going(?: on)?, happening, doing, working(?: on)?, up to, far, along, done, finish(?:ed)?, completed?, left, remain(?:s|ing)?
    stop(?:ped)?, stuck, paused, stalled, halted, blocked, blocking, waiting, pending, active, in (?:effect|force|flight), where are we, stand, eta, (?:how|much) long(?:er)?
    news, updates?, needs? me, my (?:attention|approval|input), spent, cost, tokens, model, alive, idle, busy, happened, holding, moving, get to, next, coming
    reviewing, planning, building, fail(?:ed|ing)?, pass(?:ed)?, succeed(?:ed)?, stage, phase, step, expires?, in progress, at$, so far, wrapped up, queued?, outstanding`,
  resume: `^(?:resume|continue|proceed|go on|keep on|restart|finish(?: off| up)?|complete|wrap up|pick ~ up|pick up|(?:get |go )?back to|return to|move on|do the rest|onwards?|next)
    ^go$, ^(?:start|get) (?:going|it going|up) again, ^(?:re-?run|retry|reopen)`,
  resumeWork: `^(?:carry on|keep (?:going|at it|working)|press on|push on|plough on|pick (?:it|things|that) (?:back )?up|continue (?:with|working|from|implementing|building))
    where ~ (?:left off|stopped|were|was|got to), left off, ^(?:do|finish|run|complete|work through|knock out|get through) ~ (?:remaining|unfinished|leftover|outstanding) (?:tasks|waves|work|steps)
    ^(?:resume|continue|finish) ~ (?:yesterday|last night|earlier|interrupted|previous|last time|started)
    ^with the rest, ^(?:do|finish|on with) the rest, ^(?:resume|continue|pick up|(?:get |go )?back to) (?:the|our|my|that|yesterday's) ~ (?:refactor(?:ing)?|migration|implementation|work|rewrite|feature|plan|run|task|job)$
    ^get on with, ^keep (?:it )?(?:moving|rolling), ^(?:resume|continue) (?:where|what), what (?:you|we) (?:were|was) (?:doing|working), ^see it through
    ^get ~ (?:going|moving|running) again`,
  nothingNew: `(?:don'?t|do not) (?:start|run|launch|do|kick off) (?:any(?:thing)?(?: (?:new|else|more))?)(?: (?:runs|tasks|jobs|work|sweeps))?(?=$|[,.!]| (?:today|until|for|tonight|till)), ^(?:start|run|do) nothing`,
  lab: `hypothes[ie]s, ^race(?! condition), bake-?off, shoot-?out, head.to.head, (?:start|run|open|in|as|set up) an? (?:lab|experiment), ^lab, ^experiment, ^pit
    (?:try|test|explore|compare|benchmark|prototype|evaluate|measure) ~ (?:few|several|two|three|four|five|\\d|different|multiple|competing|various|alternative|both|couple of) ~ (?:approaches|ways|ideas|strategies|options|implementations|variants|algorithms|alternatives|solutions|fixes|designs|libraries|techniques)
    ^(?:benchmark|compare|measure|try|test) .{1,80} (?:vs|versus|against|side by side|in parallel), ^(?:compare|benchmark) (?:approaches|options|implementations|strategies)
    which ~ (?:faster|fastest|quicker|quickest|smaller|smallest|wins|performs (?:best|better)|works (?:best|better)), (?:keep|pick|choose|take) (?:the|whichever is) (?:fastest|winner|best one|smallest|faster)
    (?:several|multiple|two|three|both|different) agents ~ (?:attempt|try|tackle|compete), try (?:them all|both|each|all (?:of them|three|four)), see which, side.by.side comparison, a/b (?:them|these|the two)`,
  babysit: `baby-?sit, shepherd, watch, monitor, eye on, look after, take care of, nurse, see ~ through, tend, follow, mind, stay on, drive, land, handle, deal with
    green, mergeable, merged, ready (?:to|for) (?:merge|review), through (?:ci|review), (?:review|reviewers?'?s?) (?:comments|feedback), comments on, ci, over the line, passing`,

  harvest: `(?:only|just) ${FILE} ~ ${TICKETS}, ${FILE} ~ ${TICKETS} only, (?:issues|tickets|report|reporting|findings|list|triage).only, read-only (?:audit|review|pass|check)
    (?:only|just) (?:report|list|file|flag|note|record|log|triage|document|tell me)(?: (?:them|it|back|what))?, (?:only|just) (?:want|need) ${TICKETS}, (?:just|only) ${TICKETS}, harvest
    ${NOT} (?:actually )?(?:fix|repair|patch)(?:ing)?, ${NOT} (?:chang|touch|modify|edit|mak)(?:e|ing)? (?:any(?:thing| code| files| changes)|the code|code|a thing|changes)
    no (?:code )?(?:changes|fixes|fixing|edits), leave the code (?:alone|as|untouched), hands off, fix nothing, change nothing
    (?:write (?:them|it|those) up|${TICKETS}),? (?:and )?(?:nothing (?:more|else)|that's all|is enough|will do|are enough), fix(?:es|ing)? (?:can wait|(?:it |them )?later), (?:i'll|i will|we'll) (?:do the )?fix
    ${NOT} (?:writ|implement|commit)(?:e|ing)? any(?:thing| code), (?:look|read)(?: but don't touch| only), (?:only|just) (?:look|find|identify|collect|surface|write ~ (?:up|down)), leave ~ (?:unfixed|for later)`,
  patrol: `patrol, (?:click|tap|poke|play)(?:ing)? (?:through|around|about), (?:walk|step|go|run) through the (?:running |live |real |actual )(?:app|ui|site|product), walk through the (?:app|ui|site|screens)
    (?:running|live) (?:app|application|site|product|ui), (?:like|as) an? (?:real |new |actual |normal |first-time )?user, dogfood, exploratory test(?:ing)?, hands-on, test.drive
    (?:actually|really) (?:use|try|operate|run|open), (?:drive|operate|exercise|try out|try using|play with) the (?:app|ui|site|product), for a spin, in (?:a|the) (?:real )?browser
    ^(?:launch|start|boot|fire up|spin up|run) the (?:app|site|ui|product)$, try things, (?:use|try) the (?:app|site|ui|product), (?:wander|browse|roam) (?:through|around), manual(?:ly)? (?:qa|test), monkey.test, by (?:actually )?using`,
  direct: `(?:skip|bypass|forget|without|no)(?: (?:the|a|any|need for|creating|making|opening)){0,3} ${CEREMONY}(?! (?:is|are|was|list|table|page|that|when|in))(?: needed)?
    (?:don'?t|do not|no need to) (?:bother|create|make|open|need|start|write|track)(?: (?:with|creating|making|a|an|any|the)){0,3} ${CEREMONY}
    (?:quick|small|tiny) (?:fix|tweak|edit), just do it, (?:fix|change|edit|do|patch) (?:it|this|that) directly, ^directly, ^direct(?=:), straight to the (?:fix|edit|change)
    (?:doesn'?t|does not|don'?t|do not) (?:need|deserve|warrant|require) (?:a|an|any) ${CEREMONY}, not worth a ${CEREMONY}, outside (?:of )?(?:the )?${CEREMONY}, (?:task|plan) (?:is )?(?:not needed|unnecessary)`,
  inline: `(?:no|without|skip)(?: (?:a|an|any|the|using|spawning)){0,2} (?:sub-? ?agents?|delegat(?:ing|ion)|dispatching)
    (?:don'?t|do not|no need to) (?:(?:use|spawn|dispatch|send|start|spin up|launch|involve|hand ~ to) ~ ${HELPERS}|delegate|dispatch|farm)
    yourself, (?:do|fix|handle|edit) (?:it|this) inline, ^inline(?=:), in (?:the main|this) (?:session|conversation|thread), on your own
    (?:don'?t|do not) hand (?:it|this) (?:off|over), no hand-?off, by yourself, personally`,
};
