# A linkproof adapter for Rinku, which returns HTML. Put your linkifier in place of Rinku.auto_link.
require "json"
require "rinku"

GREETING = { name: "rinku", version: Rinku::VERSION, returns: "html", options: [], without: ["more-schemes"] }
ESCAPES = { "&" => "&amp;", "<" => "&lt;", ">" => "&gt;" }

$stdout.sync = true
$stdin.each_line do |line|
  request = JSON.parse(line)
  next puts(JSON.generate(GREETING)) if request["linkproof"]

  # Rinku reads HTML, and the suite's inputs are plain text.
  html = Rinku.auto_link(request["input"].gsub(/[&<>]/, ESCAPES))
  puts JSON.generate({ id: request["id"], result: html })
rescue StandardError => e
  puts JSON.generate({ id: request["id"], error: e.message })
end
