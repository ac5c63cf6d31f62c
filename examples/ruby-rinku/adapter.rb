# A linkproof adapter for Rinku, which takes and returns HTML. Put your linkifier in place of Rinku.auto_link.
require "json"
require "rinku"

FINDS_ALL = ARGV.include?("--all")
GREETING = {
  name: FINDS_ALL ? "rinku+all" : "rinku", version: Rinku::VERSION, call: "Rinku.auto_link",
  takes: "html", returns: "html", options: [], without: ["more-schemes", "non-www-host"]
}

# Without this flag a host needs a dot, so http://localhost is no link.
FLAGS = FINDS_ALL ? Rinku::AUTOLINK_SHORT_DOMAINS : 0

$stdout.sync = true
$stdin.each_line do |line|
  request = JSON.parse(line)
  next puts(JSON.generate(GREETING)) if request["linkproof"]

  puts JSON.generate({ id: request["id"], result: Rinku.auto_link(request["input"], :all, nil, nil, FLAGS) })
rescue StandardError => e
  puts JSON.generate({ id: request["id"], error: e.message })
end
