# A linkproof adapter for URI::Find, which calls back for each link and for the text between. Put your extractor in
# place of $finder.
use v5.14;
use warnings;
use JSON::PP;
use URI::Find;
use URI::Find::Schemeless;

my $json = JSON::PP->new->ascii;
my ($name, $class) = "@ARGV" eq "--all" ? ("URI::Find+all", "URI::Find::Schemeless") : ("URI::Find", "URI::Find");
my $greeting = { name => $name, version => "$URI::Find::VERSION", options => [], without => ["email"] };

my ($text, $reached, @links);
my $finder = $class->new(sub {
    my ($uri, $written) = @_;
    my $start = index($text, $written, $reached);
    $reached = $start + length $written;
    push @links, { start => $start, end => $reached + 0, url => "$uri" };
    return $written;
});

$| = 1;
while (my $line = <STDIN>) {
    my $request = $json->decode($line);
    ($text, $reached, @links) = ($request->{input}, 0);
    $finder->find(\$request->{input}, sub { $reached += length $_[0]; $_[0] }) unless $request->{linkproof};
    say $json->encode($request->{linkproof} ? $greeting : { id => $request->{id}, result => \@links });
}
