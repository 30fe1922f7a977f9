// Results come from facts.py alone.
#let facts = json(bytes(sys.inputs.facts))
#let (onnis, haga, length, children, fit, more, childhood, network, learners) = facts

#set document(title: "Which theory says goed as children do?", author: "The goed authors", date: none)
#set page(paper: "a4", margin: (x: 2.2cm, y: 2.1cm), numbering: "1")
#set text(size: 10pt)
#set par(justify: true)
#set heading(numbering: "1")
#show heading: set text(size: 11.5pt)
#show figure.caption: it => align(left, text(size: 9pt, it))
#show figure.where(kind: table): set figure.caption(position: top)
#show figure: set block(above: 1.4em, below: 1.4em)

#let rows(cells, left-aligned: 1, columns: auto) = {
  set text(size: 8.5pt, number-width: "tabular")
  set par(justify: false)
  table(
    columns: if columns == auto { cells.first().len() } else { columns },
    align: (x, _) => if x < left-aligned { left } else { right },
    stroke: none,
    inset: (x: 5pt, y: 2.6pt),
    table.hline(stroke: 0.7pt),
    table.header(..cells.first().map(strong)),
    table.hline(stroke: 0.4pt),
    ..cells.slice(1).flatten(),
    table.hline(stroke: 0.7pt),
  )
}
#let picture(name, width: 100%) = image("results/" + name + ".pdf", width: width)
#let deviance = fit.deviance_explained

#align(center)[
  #text(size: 17pt)[Which theory says _goed_ as children do?] \
  #text(size: 12pt)[Rival learners on the same speech, scored against the same children]

  The goed authors
]

#pad(x: 1cm, text(size: 9.5pt)[
  *Abstract.* Children overregularize and then recover, and many theories say why. We feed them all the
  same child-directed speech, and score #fit.theories learners on #children.tokens irregular pasts from
  #children.number children, each predicted from a fit to the others. No theory clearly predicts the errors
  by verb and age better than word frequency alone. Fitted to be as slow as a child, the median
  theory takes in only #fit.median_uptake of the speech. Simulation shows that this test cannot yet
  tell most of the theories apart. We also reproduce a simplicity model and, at small scale, a study of
  language models, whose test an untrained network can pass by length alone. A search for a network
  with a child's U found none that held on new verbs.
])

= Method

*One input.* Every learner (@learners) hears adults' speech from #children.corpora CHILDES corpora: #children.words words at known ages.
Language models read the text. The other learners read events, such as a verb and its past. Each theory raises
several simulated children, and a given child hears the same stream under every theory. A _childhood_ stream
draws each month's speech from transcripts of about that age, at 5M words a year from a starting age. The learner takes in
a share of the utterances, its _uptake_.

#figure(rows(learners, left-aligned: 3), placement: bottom, caption: [
  The learners. Entrenchment and bayes say nothing of the past tense.
]) <learners>

*One measure.* A learner weighs _went_, _goed_ and _wented_ after words that call for the past. Its error rate is
the share on the last two, which is what is counted in children. A verb is _in use_ once its stem and past
have been heard. A language model must also prefer its best candidate tenfold to non-words of the same length
(@length).

*The scoreboard.* We count right and overregularized pasts by child, day and verb, for the #children.number
children who say enough of them (ages #children.ages, #children.rate errors). The main score is the share of a constant rate's binomial
deviance that a learner saves, when each child is allowed an overall level. Others are rank correlations within
each child, and the timing, height and kinds of the errors. The floors are a constant rate and a regression on frequency. The
ceiling adds effects of verb and age that are estimated from the other children. Intervals are 95% ones, from resampling
children and verbs. A theory is tied for best if no other is better by the interval of their paired difference.

*Fitting.* Every theory is simulated at the same #fit.timescales timescales, with uptakes from #fit.uptakes
and starting ages from #fit.start_ages. At each it has its default settings and one random draw of those that are free. Each child is scored with
the trial that best fits all the _other_ children.

= Two reproductions

*Onnis, Roberts & Chater (2002)* argue that a learner who seeks the shortest description will list exceptions once they
pay for themselves. From their coding scheme we get #onnis.as_printed of the #onnis.cells code lengths in their Table 3 as
printed, and none is off by more than #onnis.worst kilobits. The grammar with exceptions becomes the shorter at
#onnis.sentences sentences (@onnis).

#figure(picture("onnis-2002/crossing-lines", width: 85%), caption: [
  The two grammars of Onnis et al., on a sample of their artificial language.
]) <onnis>

*Haga et al. (2024)* train small language models on child-directed speech, and ask whether they prefer _John wrote_ to
_John writed_ and _John wroted_. We built their networks, but could train them for at most #haga.steps small steps (@haga).
So we neither confirm nor refute what they say of the end of training. The table does show how much rests
on a choice that they do not report: whether a sentence's score is summed, or averaged over its tokens.

#figure(rows(haga.table, left-aligned: 3), caption: [
  Accuracy in the reduced reproduction of Haga et al., on sets generated from their verbs.
]) <haga>

= The length artefact <length>

A regularized past is nearly always the longer string. On the #length.sets sets that Haga et al. released, a scorer that only
counts letters wins #length.outright outright, and #length.with_ties if ties count half. By summed log-probability their small GPT
gets #length.summed _before any training_, and per token #length.per_token. These are the mean and range of #length.seeds
seeds. As training wears off that accident, accuracy falls and then rises, and the curve looks like a child's U.
A claim of a U therefore needs the untrained network beside it.

= The scoreboard

#figure(picture("scoreboard/scoreboard"), placement: auto, caption: [
  The scoreboard, with #fit.children simulated children a trial. In brackets are the numbers of free settings, by default
  and fitted. Better is to the right, and a triangle is a score beyond the edge.
]) <board>

Other children explain #deviance.of.ceiling of a child's deviance, and frequency #deviance.of.frequency. The best
theory, #deviance.best, explains #deviance.top, and #deviance.tied_count of the #fit.theories are tied for best (@board):
#deviance.tied. Two of those tie by saying little, since at their
fitted timescales gpt has a verb in use for only #fit.answered.gpt of the tokens and lstm for #fit.answered.lstm. Of all the theories, #deviance.ahead is clearly ahead of frequency. With #more.children
simulated children, for the #more.theories learners that could afford it, the best is #more.deviance_explained.best at
#more.deviance_explained.top. Again #more.deviance_explained.ahead is clearly ahead.

Children agree on which verbs are hard, at ρ = #fit.by_verb_correlation.of.ceiling, and frequency hardly predicts which:
#fit.by_verb_correlation.of.frequency. The best theory by verb is #fit.by_verb_correlation.best, at
#fit.by_verb_correlation.top. Only #children.with_curves children say enough for a curve, and on onset and recovery
#fit.onset_agreement.tied_count theories tie, with each other and with a constant rate.

*How slow must a theory be?* Most must ignore nearly all that they hear (@uptake). At such an uptake a
five-year-old has taken in a few days' speech. So, as we have written them, they do not by themselves explain why children err for years.
With default settings, some never reach the children's #children.rate at any uptake tried.

#figure(rows(fit.table), caption: [
  Timescales fitted with default settings, with intervals from refitting on resampled children. A dagger marks the highest uptake
  tried. The last two columns are of the held-out predictions, and _answered_ is the share of tokens whose verb is in use.
]) <uptake>

*Would we find the true theory?* From each theory we simulated #fit.samples samples of children with the real ones' ages,
verbs and levels. Half of its simulated children made the errors, and the scoreboard worked from the other half. It picked the true theory
#fit.recovered of the time, and mostly only for #fit.found (@check). The usual wrong pick is #fit.impostor, perhaps because its
rates are moderate, and a noisy mean of few simulated children is costly. Of #fit.pairs pairs, #fit.confused cannot be told apart, which is to say that one of the two, when true, fails to beat the other in over
5% of samples. With #more.children simulated children the true theory is picked #more.recovered of the time, and #more.confused of
#more.pairs pairs remain confused (@apart). The order in @board is thus weak evidence.

#figure(stack(spacing: 1em, picture("scoreboard/method-check", width: 84%), picture("more-children/method-check", width: 76%)), placement: auto, caption: [
  The check of the method, with #fit.children simulated children (above) and #more.children (below).
]) <check>

#figure(rows(more.apart, left-aligned: 2), caption: [
  What remains confused with #more.children simulated children.
]) <apart>

*Published findings and adults.* We put #childhood.testable of #childhood.findings findings about children to each theory, on a
childhood to the age of ten at #childhood.uptake uptake (@findings). Some theories speak to only part of them. The most that any shows is #childhood.most
(#childhood.leaders). A long correct stretch before the first error is shown by #childhood.showing.correct-first. Adults' ratings of
made-up verbs (Albright & Hayes 2003) are best predicted by #childhood.regular_wug_correlation.best for regular pasts, at
_r_ = #childhood.regular_wug_correlation.top, and by #childhood.irregular_wug_correlation.best for irregular ones, at
#childhood.irregular_wug_correlation.top. But tolerance owes its score mainly to bare stems, which look like no-change pasts.
Adults' preferences between the datives (Hawkins et al. 2020) are best predicted by
#childhood.dative_correlation.best, at #childhood.dative_correlation.top, where frequency gives #childhood.dative_correlation.of.frequency.

#figure(picture("childhood/findings", width: 92%), caption: [
  Findings of Marcus et al. (1992), Maslen et al. (2004), Kuczaj (1977) and Ambridge et al. (2008, 2012). The criteria are ours, and
  each report of goed states them.
]) <findings>

= A network that learns like a child?

We looked for a small transformer that hears the speech once in order of age, with no schedule and no marked errors, and
is right first, errs, and recovers. The verbs in use when it is first measured had to double their errors and
then halve them. It had to end at #network.most_by_token or less by token, and #network.most_by_verb or less by verb. We tried
#network.tried settings on one seed and half of the verbs (@search), and tested the best on #network.seeds other seeds and the other half.

#figure(rows(network.search, left-aligned: 3), caption: [
  The search. _First_, _peak_ and _last_ are the rates of the same verbs, and _U_ says whether they got worse and then better. _By token_
  and _by verb_ are final rates over all verbs in use.
]) <search>

The best, child-gpt, has a vocabulary large enough to hold most words whole, with _-ed_ as a piece of its own. In the search it
met all of the target but the rate by verb. *It fails the test* (@network). On the held-out verbs it already errs when first measured, at
#network.first, as the mean and range of the seeds. It peaks at #network.peak and falls to #network.last, so the
same verbs get worse and then better in #network.with_u seeds of #network.seeds. It ends at #network.by_token by token, which is low enough in
#network.low_by_token seeds, and at #network.by_verb by verb. Seeds that meet the whole target: #network.met.

#figure(picture("network/network"), caption: [
  Left: the pooled rate of child-gpt on the recorded speech, with each seed as a thin line, and its controls. Right: what it expects on four children's tokens, at the
  timescale fitted to the other children.
]) <network>

The controls say more. The untrained network hardly errs, because the vocabulary, which is fitted on the whole stream,
makes _went_ one piece and _goed_ two. So the early success that the search saw need not have been learned. On shuffled speech the three rates are
#network.shuffled, so the order of the input matters little. A plain n-gram model comes nearer to the target: its
same verbs get worse and then better in #network.ngram_with_u seeds, and it ends at #network.ngram_by_verb by verb.

= Limits

- The children are few, all learn English, and one makes #children.most_errors of the errors. They are counted from transcripts,
  and the learners hear speech from those same transcripts.
- Most theories are our formalisations of verbal accounts. The settings of act-r were chosen after seeing its curves. A fit of
  #fit.trials trials explores little, and the two published networks were too slow to be scored.
- Two rules of the scoreboard were set after a trial with four theories on these same children: that only verbs in use count, and that in
  fitting a child gets no level. Without the second, theories were fitted to timescales on which they hardly erred.
- Intervals leave out the chance in the simulated children and the choice of corpora, and ties are not corrected for the number of comparisons.
- The networks are tiny, and the search rests on one seed. Larger ones may do better.
- Uptake drops utterances at random, which is only one way to be slow. Children's causative and dative errors are not counted.

#heading(numbering: none)[Sources]

#set text(size: 8.5pt)
Every result here comes from a study file in `paper/studies` of the goed repository, and `make paper` builds this text from them.

#par(hanging-indent: 1em)[Albright, A. & Hayes, B. (2003). _Cognition_ 90.]
#par(hanging-indent: 1em)[Haga, A., Sugawara, S., Fukatsu, A., Oba, M., Ouchi, H., Watanabe, T. & Oseki, Y. (2024). Modeling overregularization in children with small language models. _Findings of ACL_.]
#par(hanging-indent: 1em)[Hawkins, R. et al. (2020). The DAIS data set. _Proceedings of EMNLP_.]
#par(hanging-indent: 1em)[Onnis, L., Roberts, M. & Chater, N. (2002). Simplicity: a cure for overgeneralizations in language acquisition? _Proceedings of the Cognitive Science Society_.]

The source of each theory is given by `goed learners`. Wikipedia's text is from WikiText-2 (Merity et al. 2016). Corpora: #children.credit.
