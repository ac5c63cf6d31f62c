# A linkproof adapter for URI::Find, which rewrites a text in place. Put your extractor in place of $finder.
use v5.14;
use warnings;
use JSON::PP;
use URI::Find::Schemeless;

my $json = JSON::PP->new->ascii;
my $greeting = {
    name => "URI::Find", version => "$URI::Find::VERSION", returns => "html", options => [], without => ["email"],
};

sub escaped { $_[0] =~ s/([&<>"])/'&#' . ord($1) . ';'/ger }

my $finder = URI::Find::Schemeless->new(sub {
    my ($uri, $text) = @_;
    return '<a href="' . escaped("$uri") . '">' . escaped($text) . '</a>';
});

$| = 1;
while (my $line = <STDIN>) {
    my $request = $json->decode($line);
    $finder->find(\$request->{input}, \&escaped) unless $request->{linkproof};
    say $json->encode($request->{linkproof} ? $greeting : { id => $request->{id}, result => $request->{input} });
}
