//! `-v`: each method that was tried, with its time and what it settled.

use std::sync::{Arc, Mutex, PoisonError};

use pursuit::{Attempt, Control, Reason, Subject};

use crate::console::{brief, counted, note};

/// For each step and subject, in the order in which they first came: the latest attempt with the time
/// of all, how many attempts there were, and how many settled the subject. It is printed when it is dropped, so also after a failure.
#[derive(Default)]
pub(super) struct Log(Arc<Mutex<Vec<(Attempt, u64, u64)>>>);

impl Log {
    pub(super) fn listen_to(&self, control: Control) -> Control {
        let entries = self.0.clone();
        control.attempts(move |own| {
            let mut entries = entries.lock().unwrap_or_else(PoisonError::into_inner);
            let is_same = |all: &Attempt| (all.step, all.subject) == (own.step, own.subject);
            match entries.iter_mut().find(|entry| is_same(&entry.0)) {
                Some((all, tries, settled)) => {
                    (all.time, all.reason) = (all.time + own.time, own.reason);
                    (*tries, *settled) = (*tries + 1, *settled + u64::from(own.is_settled));
                }
                None => entries.push((own, 1, own.is_settled.into())),
            }
        })
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        for &(all, tries, settled) in self.0.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let what = match all.subject {
                Subject::Start => "the start",
                Subject::Slice => "the slice",
                Subject::Counts => "the counts",
                Subject::Share => "the shard",
                _ => "every position",
            };
            let result = match (tries, settled) {
                (_, 1) if tries == 1 || all.subject != Subject::Start => format!("settled {what}"),
                (_, 0) if all.subject == Subject::Start => "settled no start".to_owned(),
                (_, 0) => format!("did not settle {what}"),
                _ if all.subject == Subject::Start => {
                    format!("settled {}", counted(settled, "start", "starts"))
                }
                _ => format!("settled {what} of {}", counted(settled, "case", "cases")),
            };
            let reason = match all.reason.filter(|_| settled == 0) {
                Some(Reason::OverAllowance) => ": it used up its allowance",
                Some(Reason::DoesNotFit) => ": it does not fit in memory",
                _ => "",
            };
            let (method, time) = (all.method, brief(all.time.as_secs_f64()));
            let step =
                if all.step == method.name() { String::new() } else { format!(" ({})", all.step) };
            note(format_args!("{method:<8}{time:>9}  {result}{step}{reason}"));
        }
    }
}
