import { messages } from '../../messages/define.js';

export const say = messages('suitability', {
  notAssessed: [
    'The customer has no risk assessment. Complete one before buying {product_id}.',
    '客户尚未做风险测评，须完成测评后才能购买基金 {product_id}。',
  ],
  expired: [
    "The customer's risk assessment has expired. Renew it before buying {product_id}.",
    '客户的风险测评已过期，须重新测评后才能购买基金 {product_id}。',
  ],
  tooRisky: [
    "{product_id} is rated {product_level}, above the customer's {customer_level}. Choose a fund of lower risk.",
    '基金 {product_id} 的风险等级为 {product_level}，高于客户的风险承受能力 {customer_level}，请选择风险较低的基金。',
  ],
});
