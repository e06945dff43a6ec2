//! `packgen print`.

mod args;
mod notes;

use std::path::PathBuf;

use packgen::Support;
use packgen::build::{Guard, OutputKind, Release};
use packgen::print::{Book, ClassSet, Content, EqualLevels, Font, Layout, PDF, Printout, Words, Worksheets};
use packgen::{Band, Cause, Error, Pack, Profile, Result};

pub use self::args::Args;
use self::args::Style;
use crate::options::load_profile;
use crate::terminal::{Exit, bar, note};

pub fn run(args: Args) -> Result<Exit> {
    args.check()?;
    let layout = layout(&args)?;
    let profile =
        args.profile.as_ref().map(|name| load_profile(name, &args.set, &args.conditions)).transpose()?;
    let packs = open(&args.packs)?;
    // Sheets from a drawn seed cannot be made again, and their answer key may be the only one.
    let draws_seed = profile.is_some() && args.seed.is_none();
    let kind = if draws_seed { OutputKind::unmarked("PDF").with_ending("pdf") } else { PDF };
    let file = Guard::new()
        .force(args.force)
        .standard_input()
        .inputs([&args.font, &args.bold_font, &args.words].into_iter().flatten())
        .inputs(&args.packs)
        .inputs(packs.iter().map(Pack::path))
        .inputs(profile.iter().flat_map(Profile::files))
        .create(&args.out, kind)?;

    let mut drawn_seed = None;
    let content = match (args.levels_per_set(), &packs[..]) {
        (None, [first, rest @ ..]) => content_of(first, rest, &args)?,
        (_, [_, _, ..]) => {
            return Err(Error::input("--equal and --days choose from one pack, and there are several"));
        }
        _ => {
            let chosen = choose_equal(&args, packs.first(), profile.as_ref())?;
            if draws_seed {
                drawn_seed = chosen.seed().map(str::to_owned);
            }
            chosen.into()
        }
    };
    let printout = match args.style {
        Style::Worksheet => Worksheets::new(content).layout(layout).supports(supports(&args)).run()?,
        Style::Book => book(&args, content, layout)?,
    };
    file.save(printout.pdf())?;

    for warning in &printout.warnings {
        note(format_args!("warning: {}", notes::warning(warning, &args)));
    }
    // Even `--quiet` shows the seed. Without an answer key, there would be no other record of it.
    if let Some(seed) = drawn_seed {
        note(format_args!("drew a seed; to get the same puzzles again, add --seed {seed}"));
    }
    if !args.quiet {
        note(format_args!("{}: {}", args.out.display(), notes::summary(&printout, &args)));
    }
    Ok(Exit::Done)
}

/// A folder stands for the packs of its release, in the order of its recipe.
fn open(paths: &[PathBuf]) -> Result<Vec<Pack>> {
    let mut packs = Vec::new();
    for path in paths {
        if path.is_dir() {
            packs.extend(Release::open(path)?.packs().map(|(_, pack)| pack.clone()));
        } else {
            packs.push(Pack::open(path)?);
        }
    }
    Ok(packs)
}

fn content_of(first: &Pack, rest: &[Pack], args: &Args) -> Result<Content> {
    let levels_of = |pack| match &args.levels {
        Some(levels) => Content::from_selection(pack, levels),
        None => Content::from_pack(pack),
    };
    let mut content = levels_of(first)?;
    for pack in rest {
        content =
            content.followed_by(levels_of(pack)?).map_err(|error| error.context(pack.path().display()))?;
    }
    Ok(content)
}

fn supports(args: &Args) -> impl Iterator<Item = Support> {
    args.support.iter().map(|&support| support.into())
}

fn layout(args: &Args) -> Result<Layout> {
    let mut layout = Layout::new()
        .paper(args.paper)
        .per_page(args.per_page.into())
        .answer_key(!args.no_answers)
        .large_print(args.large_print)
        .examples(!args.no_examples)
        .language(args.language)
        .words(words(args)?);
    if let Some(margin) = args.margin {
        layout = layout.margin(margin);
    }
    if let Some(squares) = args.squares {
        layout = layout.squares(squares);
    }
    if let Some(gutter) = args.gutter {
        layout = layout.gutter(gutter);
    }
    if let Some(count) = args.answers_per_page {
        layout = layout.answers_per_page(count.into());
    }
    if let Some(title) = &args.title {
        layout = layout.title(title);
    }
    if let Some(instruction) = &args.instruction {
        layout = layout.instruction(instruction);
    }
    if let Some(regular) = &args.font {
        layout = layout.font(Font::open(regular)?, args.bold_font.as_ref().map(Font::open).transpose()?);
    }
    Ok(layout)
}

fn words(args: &Args) -> Result<Words> {
    let mut words = Words::new();
    if let Some(path) = &args.words {
        words = words.read_file(path)?;
    }
    for pair in &args.word {
        words = words.replace_pair(pair).map_err(|error| error.context(format_args!("--word {pair}")))?;
    }
    Ok(words)
}

fn book(args: &Args, content: Content, layout: Layout) -> Result<Printout> {
    let mut book =
        Book::new(content).layout(layout).support(args.support[0].into()).imprint(args.imprint.join("\n"));
    if let Some(subtitle) = &args.subtitle {
        book = book.subtitle(subtitle);
    }
    if let Some(author) = &args.author {
        book = book.author(author);
    }
    if let Some(chapters) = args.chapters {
        book = book.chapters(chapters.into());
    }
    if let Some(color) = args.paper_color {
        book = book.paper_color(color.into());
    }
    book.run()
}

fn choose_equal(args: &Args, pack: Option<&Pack>, profile: Option<&Profile>) -> Result<EqualLevels> {
    let (mut set, remedy) = match (args.levels_per_set(), pack, &args.levels, profile) {
        (Some(count), Some(pack), Some(levels), _) => {
            (ClassSet::from_selection(pack, levels, count), "widen --levels")
        }
        (Some(count), Some(pack), None, _) => {
            (ClassSet::from_pack(pack, count), "take a larger pack or --profile")
        }
        (Some(count), None, _, Some(profile)) => (ClassSet::from_profile(profile, count), "raise --among"),
        _ => return Err(Error::input("name a pack, or give --profile and --equal or --days")),
    };
    if let Some(seed) = &args.seed {
        set = set.seed(seed);
    }
    if let Some(days) = args.days {
        set = set.days(days.into());
    }
    if let Some(among) = args.among {
        set = set.among(among);
    }
    let band = Band::new(args.min_score, args.max_score)?;
    let bar = bar(set.candidates(), args.quiet);
    let chosen = set
        .band(band)
        .supports(supports(args))
        .jobs(args.jobs.get())
        .progress(&|levels| bar.inc(levels))
        .run();
    bar.finish_and_clear();
    let chosen = chosen.map_err(|error| match error.cause() {
        Cause::Exhausted => {
            Error::failed(format!("{error}\nask for less, or {remedy}")).because(Cause::Exhausted)
        }
        _ => error,
    })?;
    if !args.quiet {
        for line in notes::choice(&chosen) {
            note(line);
        }
    }
    Ok(chosen)
}
