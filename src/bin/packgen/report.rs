//! `packgen report`.

use std::path::{Path, PathBuf};

use packgen::analysis::{
    AllowedCheck, FindingLevel, Report, ReportFinding, Reporter, describe_columns, open_packs,
};
use packgen::build::Guard;
use packgen::conditions::Expectation;
use packgen::model::Model;
use packgen::{Pack, Result};

use crate::calibrate::PlaysArgs;
use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit_verdict, json_line, note};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The packs to compare, of any families, or the folder of a release
    #[arg(required = true, value_name = "PACK|DIR")]
    packs: Vec<PathBuf>,
    /// A game's plays, as for `calibrate`: draws real times, and lists the levels to retire
    #[arg(long, value_name = "FILE.csv")]
    plays: Option<PathBuf>,
    #[command(flatten)]
    reading: PlaysArgs,
    /// Go by the seconds that this model predicts; one for each family
    #[arg(long, value_name = "MODEL.toml")]
    model: Vec<PathBuf>,
    /// Exit 1 unless every pack meets these conditions, such as 'p95(score) <= 30'
    #[arg(long, value_name = "CONDITION", num_args = 1..)]
    expect: Vec<Expectation>,
    /// Exit 1 if any finding is a check
    #[arg(long)]
    strict: bool,
    /// Give a kind of check as a note, in all packs or in one, such as cliff:bonus; may be repeated
    #[arg(long, value_name = "KIND[:PACK]")]
    allow: Vec<AllowedCheck>,
    /// Print the figures and the findings as one line of JSON
    #[arg(long)]
    json: bool,
    /// The page to write; a name that ends in .md gives Markdown
    #[arg(long, value_name = "FILE.html|FILE.md", required_unless_present_any = ["json", "strict", "expect"])]
    out: Option<PathBuf>,
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print no progress, and of the findings only those that make it exit 1
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let packs = open_packs(&args.packs)?;
    let guard = Guard::new().force(args.force).standard_input();
    let guard = guard.inputs(packs.iter().map(Pack::path)).inputs(&args.plays).inputs(&args.model);
    let is_markdown = args.out.as_deref().is_some_and(is_markdown);
    let kind = if is_markdown { Report::MARKDOWN_FILE } else { Report::HTML_FILE };
    let file = args.out.as_ref().map(|path| guard.create(path, kind)).transpose()?;
    let models: Vec<Model> = args.model.iter().map(Model::read).collect::<Result<_>>()?;
    let plays = args.plays.as_ref().map(|path| args.reading.read(path)).transpose()?;

    let mut reporter = Reporter::new(&packs).jobs(args.jobs.get());
    for model in &models {
        reporter = reporter.model(model);
    }
    for expectation in args.expect {
        reporter = reporter.expect(expectation);
    }
    for check in args.allow {
        reporter = reporter.allow(check);
    }
    if let Some(plays) = &plays {
        reporter = reporter.plays(plays);
        if !args.quiet {
            note(describe_columns(plays.summary()).trim_end());
        }
    }
    let bar = bar(packs.iter().map(Pack::count).sum(), args.quiet);
    let report = reporter.progress(&|more| bar.inc(more)).run()?;
    drop(bar);

    if let Some(file) = file {
        file.save(if is_markdown { report.to_markdown() } else { report.to_html() })?;
    }
    if args.json {
        emit_verdict(json_line(&report)?)?;
    } else if !args.quiet {
        emit_verdict(report.to_text())?;
    }
    if let Some(path) = args.out.filter(|_| !args.quiet) {
        note(format_args!("wrote {}", path.display()));
    }
    Ok(verdict(&report, args.strict))
}

fn is_markdown(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["md", "markdown"].iter().any(|own| ending.eq_ignore_ascii_case(own)))
}

/// Names the findings that make the command fail on standard error, since standard output may go to a file.
fn verdict(report: &Report, is_strict: bool) -> Exit {
    let mut exit = Exit::Done;
    for finding in report.findings.iter().filter(|finding| finding.level == FindingLevel::Check) {
        if is_strict || matches!(finding.kind, ReportFinding::FailedExpectation { .. }) {
            note(format_args!("error: {}", finding.message));
            exit = Exit::Failed;
        }
    }
    exit
}
