//! A model for long lists, which describes only the rows that come into view.

use std::any::Any;
use std::sync::Arc;

use slint::{Model, ModelRc, ModelTracker};

struct Lazy<T, Row> {
    items: Arc<[T]>,
    describe: fn(&T) -> Row,
}

/// Makes a model of `items`. If the present `model` holds the very same items, it is kept, so that
/// the list is not drawn again.
pub fn lazy<T: 'static, Row: 'static>(
    model: ModelRc<Row>,
    items: &Arc<[T]>,
    describe: fn(&T) -> Row,
) -> ModelRc<Row> {
    let old = model.as_any().downcast_ref::<Lazy<T, Row>>();
    if old.is_some_and(|old| Arc::ptr_eq(&old.items, items)) {
        return model;
    }
    ModelRc::new(Lazy { items: items.clone(), describe })
}

impl<T: 'static, Row: 'static> Model for Lazy<T, Row> {
    type Data = Row;

    fn row_count(&self) -> usize {
        self.items.len()
    }

    fn row_data(&self, row: usize) -> Option<Row> {
        self.items.get(row).map(self.describe)
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        // The items never change, so there is nothing to track.
        &()
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}
