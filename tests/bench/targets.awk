# Reads the sorted results of switching.sh. Prints each median, and then the ratios that cudaenv must keep.
++seen[$1] == middle {
    median[$1] = $2
    printf "%-58s %9.3f\n", $1, $2
}

function target(name, top, bottom, kind, limit,    ratio, met) {
    ratio = median[top] / median[bottom]
    met = kind == "at least" ? ratio >= limit : ratio <= limit
    printf "%-58s %9.2f  must be %s %s%s\n", name, ratio, kind, limit, met ? "" : ": MISSED"
    if (!met) missed = 1
}

END {
    print ""
    split("cudaenv;cudaenv, components", labels, ";")
    for (i = 1; i in labels; i++) {
        it = labels[i]
        target("idle prompt: direnv / " it, "idle prompt (ms): direnv", "idle prompt (ms): " it, "at least", 25)
        target("switch: direnv / " it, "switch on cd (ms): direnv", "switch on cd (ms): " it, "at least", 18)
        target("check: direnv's prompt / " it, "idle prompt (ms): direnv", "check before a command (ms): " it, "at least", 25)
        target("init line: direnv / " it, "init line (ms): direnv", "init line (ms): " it, "at least", 1.7)
        target("shim: " it " / floor", "shim adds (ms): " it, "shim adds (ms): floor", "at most", 2)
    }
    printf "%-58s %9.2f\n", "switch: direnv / floor", median["switch on cd (ms): direnv"] / median["switch on cd (ms): floor"]
    target("switch: 2,500 / 250 conda environments", "switch on cd (ms): cudaenv, 2500 environments",
           "switch on cd (ms): cudaenv, 250 environments", "at most", 10)
    target("loop: with / without the hook", "loop of 100,000 (ms): cudaenv", "loop of 100,000 (ms): no hook", "at most", 15)
    exit missed
}
